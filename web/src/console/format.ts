export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function when(at: string | undefined): string {
  return at ? new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" }) : "";
}

export function clock(at: string | number): string {
  return new Date(at).toLocaleTimeString(undefined, { hourCycle: "h23" });
}

/** Any value of a record, on one line. */
export function plain(value: unknown): string {
  if (Array.isArray(value)) return value.map(plain).join(", ");
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
}
