const CODE = /^([2-9A-HJ-NP-Z]{4}[- ]?){4}$/;

/** The code in what someone typed or pasted: a code, an invitation's link, or a message that has the link in it. */
export function invitationCodeIn(text: string): string | undefined {
  const linked = /#join\?(?:\S*?&)?code=([\w-]+)/.exec(text)?.[1];
  // With no dashes, a lower-case word of that length is more likely the name of a place.
  return linked ?? (CODE.test(text.includes("-") ? text.trim().toUpperCase() : text.trim()) ? text.trim() : undefined);
}
