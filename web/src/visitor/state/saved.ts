// Copies of what a saved tour needs, in the browser's cache storage, for a gallery with no signal.

import { hasStatus } from "waypost";
import { ROOT } from "../../ui/server";
import { sleep } from "../../ui/sleep";
import { keep } from "../../ui/stored";
import { space } from "../space";

const CACHE = `waypost-saved-${space}`;
/** How long a weak signal may keep a copy from being shown. */
const PATIENCE_MS = 1500;

/** The name in local storage of her progress, her own tour and the list of copies. */
export const TOURS_STORED_AS = `tours.${space}`;

export const canSave = "caches" in window && "serviceWorker" in navigator;

const urlOf = (key: string): string => `${ROOT}saved/${encodeURIComponent(key)}`;

export async function savedCopy(key: string): Promise<Response | undefined> {
  return canSave ? caches.match(urlOf(key), { cacheName: CACHE }).catch(() => undefined) : undefined;
}

export async function saveCopy(key: string, value: unknown): Promise<void> {
  await (await caches.open(CACHE)).put(urlOf(key), new Response(value instanceof Blob ? value : JSON.stringify(value)));
}

export async function dropCopy(key: string): Promise<void> {
  await (await caches.open(CACHE)).delete(urlOf(key));
}

/** The server's answer, or the saved copy if the server is slow or away. An answer renews the copy, and a refusal ends it. */
export async function orSaved<T>(key: string, load: () => Promise<T>): Promise<T> {
  const copy: T | undefined = await (await savedCopy(key))?.json();
  if (copy === undefined) return load();
  const fresh = load().then(
    (value) =>
      saveCopy(key, value).then(
        () => value,
        () => value,
      ),
    (error: unknown) => (hasStatus(error, 403, 404) ? dropCopy(key).then(() => Promise.reject(error)) : copy),
  );
  return Promise.race([fresh, sleep(navigator.onLine ? PATIENCE_MS : 0).then(() => copy)]);
}

/** The page and the files that it has loaded, of which the service worker may have missed some. */
export async function saveApp(): Promise<void> {
  const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
  const linked = [...document.querySelectorAll<HTMLScriptElement>("script[src]")].map(({ src }) => src);
  const files = [...loaded, ...linked].filter((url) => url.startsWith(`${ROOT}assets/`) || url.endsWith("/app/logo"));
  await (await caches.open(CACHE)).addAll([ROOT.href, ...new Set(files)]);
  // Without this the browser may clear the copies when it is short of space. It may also say no.
  navigator.storage?.persist?.().catch(() => {});
}

/** So that the device's next user finds nothing of the last one's tours. */
export function forgetTours(): Promise<void> {
  keep("localStorage", TOURS_STORED_AS, undefined);
  return forgetSaved();
}

export async function forgetSaved(): Promise<void> {
  if (canSave) await caches.delete(CACHE).catch(() => {});
}
