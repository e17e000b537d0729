// The JSON merge patch that turns one record into another.

export type Fields = Record<string, unknown>;

const isObject = (value: unknown): value is Fields => typeof value === "object" && !!value && !Array.isArray(value);

function between(before: Fields, after: Fields): Fields {
  const names = Object.keys({ ...before, ...after });
  const changed = names.filter((name) => JSON.stringify(before[name]) !== JSON.stringify(after[name]));
  return Object.fromEntries(
    changed.map((name) => {
      const [old, now] = [before[name], after[name]];
      return [name, isObject(old) && isObject(now) ? between(old, now) : (now ?? null)];
    }),
  );
}

/** It names only what differs, so a field that the page does not know stays as it is. */
export function patchBetween(before: Fields, after: Fields): Fields {
  const patch = between(before, after);
  // The server replaces an audience whole, and a record of another type keeps nothing of its old type.
  if (patch.audience) patch.audience = after.audience;
  if (patch.type) for (const [name, value] of Object.entries(after)) patch[name] ??= value;
  return patch;
}

/** Whether the record already is as the patch would leave it. */
export function isApplied(patch: Fields, record: Fields): boolean {
  return Object.entries(patch).every(([name, wanted]) => {
    const held = record[name];
    if (isObject(wanted)) return isObject(held) && isApplied(wanted, held);
    // The server writes a time in a form of its own.
    if (name.endsWith("_at") && wanted) return Date.parse(String(wanted)) === Date.parse(String(held));
    return JSON.stringify(wanted) === JSON.stringify(held ?? null);
  });
}
