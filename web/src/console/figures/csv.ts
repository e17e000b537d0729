import { download } from "../download";

type Cell = string | number | null | undefined;

/** A spreadsheet would run a text that starts like a formula, so an apostrophe goes before it. */
function cell(value: Cell): string {
  if (typeof value !== "string") return String(value ?? "");
  return `"${value.replace(/^(?=\s*[=+\-@＝＋－＠]|[\t\r\n])/, "'").replaceAll('"', '""')}"`;
}

/** The byte order mark makes Excel read the file as UTF-8. */
export function downloadCsv(name: string, rows: Cell[][]): void {
  const text = `\ufeff${rows.map((row) => `${row.map(cell).join()}\r\n`).join("")}`;
  download(name, new Blob([text], { type: "text/csv" }));
}
