import type { Call } from "waypost";
import { api } from "./session";

export function download(name: string, file: Blob): void {
  const url = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** Saves the answer to a GET. A plain link could not send the token. */
export async function downloadFrom(name: string, call: Pick<Call, "path" | "query">): Promise<void> {
  download(name, await (await api().request({ method: "GET", ...call })).blob());
}
