// The service worker: it shows pushes, and lets the app open while the server is away.

const worker = self as unknown as ServiceWorkerGlobalScope;
const CACHE = "waypost-app";
const MAX_CACHED = 20;

interface Push {
  title: string;
  body?: string;
  data: { id: string; space: string };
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

// Only the app's own files. No answer of the API is ever kept.
worker.addEventListener("fetch", (event) => {
  const [{ scope }, url] = [worker.registration, event.request.url.replace(/[?#].*/s, "")];
  if (url === scope || url === `${scope}icon.svg` || url.startsWith(`${scope}assets/`)) {
    event.respondWith(fetchOrRecall(event.request, url));
  }
});

async function fetchOrRecall(request: Request, url: string): Promise<Response> {
  const [cache, response] = await Promise.all([caches.open(CACHE), fetch(request).catch(() => Response.error())]);
  if (!response.ok) return (await cache.match(url, { ignoreVary: true })) ?? response;
  await cache.put(url, response.clone());
  for (const old of (await cache.keys()).slice(0, -MAX_CACHED)) await cache.delete(old);
  return response;
}

worker.addEventListener("push", (event) => {
  const push: Push | undefined = event.data?.json();
  if (!push) return;
  const { title, body = "", data } = push;
  event.waitUntil(worker.registration.showNotification(title, { body, data, tag: data.id, icon: "icon-192.png" }));
});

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
