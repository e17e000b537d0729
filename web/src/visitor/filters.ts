// The filters behind the forms. A visitor never sees one.

export const ART = "art/#";
export const ALERTS = "alerts";
export const NOTES = "notes";
export const NOT_ART = "NOT (pub.topics = 'art' OR pub.topics LIKE 'art/%')";
export const NOT_MINE = "source.id IS NULL OR source.id <> me.id";
/** How far a note reaches that is left outside any room. */
export const NEARBY_M = 50;
const HERE_OR_FOR_ME = `pub.addressed = TRUE OR pub.radius_m <= ${NEARBY_M} OR pub.places IS NOT NULL`;
/** A note that is for everyone and waits nowhere, or in a wide area, would reach every visitor. */
export const NOTES_FOR_ME = `(${NOT_MINE}) AND (${HERE_OR_FOR_ME})`;
export const NO_STRAY_NOTE = `NOT (pub.topics = '${NOTES}' OR pub.topics LIKE '${NOTES}/%') OR ${HERE_OR_FOR_ME}`;

export function isUnder(topic: string, root: string): boolean {
  return topic === root || topic.startsWith(`${root}/`);
}

/** A backslash before a quote escapes it, and has no escape of its own. So it is dropped, and the text stays text. */
function quoted(text: string): string {
  return `'${text.replace(/\\+(?='|$)/g, "").replaceAll("'", "''")}'`;
}

export function withIds(ids: string[]): string {
  return `pub.id IN (${ids.map(quoted).join(", ")})`;
}

export function byArtist(name: string): string {
  return `artists = ${quoted(name)}`;
}

export function artistIn(filter: string): string | undefined {
  return /^artists = '((?:[^']|'')*)'$/.exec(filter)?.[1]?.replaceAll("''", "'");
}

export function inPeriod(from: number, to: number): string {
  return `year_from <= ${to} AND year_to >= ${from}`;
}

export function periodIn(filter: string): [from: number, to: number] | undefined {
  const found = /^year_from <= (-?\d+) AND year_to >= (-?\d+)$/.exec(filter);
  return found ? [Number(found[2]), Number(found[1])] : undefined;
}

export function folded(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize()
    .toLowerCase();
}
