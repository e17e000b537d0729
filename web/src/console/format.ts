import type { Item } from "waypost";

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

/** The server marks names with backticks. */
export function quoted(message: string): string {
  return message.replace(/`([^`]*)`/g, "“$1”");
}

export function nameOfItem({ id, title, text }: Pick<Item, "id" | "title" | "text">): string {
  return (
    title ||
    Array.from(text ?? "")
      .slice(0, 80)
      .join("") ||
    id
  );
}

/** Such as "45 s", "3 min 20 s" or "1 h 5 min". */
export function duration(seconds: number): string {
  const [whole, minutes] = [Math.round(seconds), Math.round(seconds / 60)];
  if (whole < 60) return `${whole} s`;
  const [large, small] =
    whole < 3600
      ? [`${Math.floor(whole / 60)} min`, `${whole % 60} s`]
      : [`${Math.floor(minutes / 60)} h`, `${minutes % 60} min`];
  return small.startsWith("0") ? large : `${large} ${small}`;
}
