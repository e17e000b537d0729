// The service worker: it shows pushes, and lets the app open while the server is away.

const worker = self as unknown as ServiceWorkerGlobalScope;
const CACHE = "waypost-app";
const MAX_CACHED = 40;
/** How long a weak signal may keep the page from opening when there is a copy. */
const PATIENCE_MS = 3000;
/** How long a critical push waits for the logo. */
const CRITICAL_PATIENCE_MS = 300;

interface Push {
  title: string;
  body?: string;
  data: { id: string; space: string; publication?: string; priority?: string };
}

worker.addEventListener("install", (event) => event.waitUntil(cacheApp().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

/** The first visit loaded these before there was a worker. */
async function cacheApp(): Promise<void> {
  const [cache, page] = [await caches.open(CACHE), await fetch(worker.registration.scope)];
  const assets = (await page.clone().text()).match(/assets\/[\w.-]+/g) ?? [];
  await cache.addAll([...new Set(assets), "icon.svg"]);
  await cache.put(worker.registration.scope, page);
}

// Only the app's own files and its logo, which need no token. The page itself keeps the tours that a visitor saves.
worker.addEventListener("fetch", (event) => {
  const [{ scope }, url] = [worker.registration, event.request.url.replace(/[?#].*/s, "")];
  const isLogo = url.startsWith(`${scope}v1/`) && url.endsWith("/app/logo");
  if (isLogo || url === scope || url === `${scope}icon.svg` || url.startsWith(`${scope}assets/`)) {
    event.respondWith(fetchOrRecall(event.request, url));
  }
});

async function fetchOrRecall(request: Request, url: string): Promise<Response> {
  // Any cache will do, since a saved tour holds a copy of the app.
  const copy = await caches.match(url, { ignoreVary: true });
  // An asset's name has its content's hash.
  if (copy && url.startsWith(`${worker.registration.scope}assets/`)) return copy;
  const fresh = fetchAndKeep(request, url).then((response) => (response.ok ? response : (copy ?? response)));
  return copy ? Promise.race([fresh, new Promise<Response>((use) => setTimeout(use, PATIENCE_MS, copy))]) : fresh;
}

async function fetchAndKeep(request: Request, url: string): Promise<Response> {
  const [cache, response] = await Promise.all([caches.open(CACHE), fetch(request).catch(() => Response.error())]);
  if (!response.ok) return response;
  // A full disk must not stop the app from loading.
  await cache.put(url, response.clone()).catch(() => {});
  for (const old of (await cache.keys()).slice(0, -MAX_CACHED)) await cache.delete(old);
  return response;
}

/** Pushes are shown in turn, or a slow one could replace its own update. */
let lastShown: Promise<void> = Promise.resolve();

worker.addEventListener("push", (event) => {
  const push: Push | undefined = event.data?.json();
  if (!push) return;
  const shown = show(push, lastShown);
  lastShown = shown.catch(() => {});
  event.waitUntil(shown);
});

async function show({ title, body = "", data }: Push, turn: Promise<void>): Promise<void> {
  const isCritical = data.priority === "critical";
  const logo = `${worker.registration.scope}v1/spaces/${encodeURIComponent(data.space)}/app/logo`;
  const hasLogo = await fetch(logo, {
    signal: AbortSignal.timeout(isCritical ? CRITICAL_PATIENCE_MS : PATIENCE_MS),
  }).then(
    ({ ok }) => ok,
    () => false,
  );
  // An update or an all-clear takes the place of what it revises, and sounds again.
  const isRevisable = data.publication !== undefined;
  const options: NotificationOptions & { renotify: boolean } = {
    body,
    data,
    tag: isRevisable ? JSON.stringify([data.space, data.publication]) : data.id,
    renotify: isRevisable,
    requireInteraction: isCritical,
    icon: hasLogo ? logo : "icon-192.png",
  };
  await turn;
  await worker.registration.showNotification(title, options);
}

worker.addEventListener("notificationclick", (event) => {
  const { space }: Push["data"] = event.notification.data;
  event.notification.close();
  event.waitUntil(open(`${worker.registration.scope}#inbox?${new URLSearchParams({ space })}`));
});

async function open(url: string): Promise<unknown> {
  const windows = await worker.clients.matchAll({ type: "window" });
  const app = windows.find((each) => each.url.replace(/[?#].*/s, "") === worker.registration.scope);
  return app ? (await app.focus()).navigate(url) : worker.clients.openWindow(url);
}

export {};
