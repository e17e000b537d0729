// What needs HTTPS and a service worker: installing, and Web Push.

import { signal } from "@preact/signals";
import { hasStatus, ifMissing, type PushKeys, randomId, type Waypost } from "waypost";
import { ROOT } from "../../ui/server";
import { keep, recall } from "../../ui/stored";
import { Mistake } from "../errors";
import { words } from "../words";
import { api } from "./session";

/** Long enough for an open inbox to mark it read, so that it is not announced twice. */
const UNLESS_READ_S = 3;

export const canPush = isSecureContext && "serviceWorker" in navigator && "PushManager" in window;
export const installPrompt = signal<{ prompt(): Promise<unknown> }>();

export function registerWorker(): void {
  if (import.meta.env.PROD) navigator.serviceWorker?.register(new URL("worker.js", ROOT)).catch(() => {});
  addEventListener("beforeinstallprompt", (event) => {
    installPrompt.value = event as Event & { prompt(): Promise<unknown> };
  });
}

/** Each device has a channel of its own. */
function channelId(): string {
  const device = recall<string>("localStorage", "device") ?? randomId().slice(0, 12);
  keep("localStorage", "device", device);
  return `push-${device}`;
}

export async function isPushOn(): Promise<boolean> {
  if (!canPush || Notification.permission !== "granted") return false;
  const channel = await api().getChannel("me", channelId()).catch(ifMissing);
  return channel !== undefined && channel.health !== "ended";
}

/** So that a device's next user is not shown the last one's news. A token that is dead has no channel. */
export async function leavePush(client: Waypost): Promise<void> {
  await client
    .deleteChannel("me", channelId())
    .catch((error: unknown) => hasStatus(error, 401, 404) || Promise.reject(error));
}

export async function setPush(isOn: boolean): Promise<void> {
  if (!isOn) return api().deleteChannel("me", channelId()).catch(ifMissing);
  if ((await Notification.requestPermission()) !== "granted") throw new Mistake(words.inbox.pushDenied);
  const { vapid_public_key } = await api().listChannelTypes();
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: vapid_public_key };
  const subscription = await pushManager.subscribe(options).catch(async (error: unknown) => {
    // One that was made under another key stands in the way.
    if (!(await (await pushManager.getSubscription())?.unsubscribe())) throw error;
    return pushManager.subscribe(options);
  });
  const { endpoint, keys } = subscription.toJSON();
  await api().putChannel("me", channelId(), {
    endpoint,
    keys: keys as PushKeys | undefined,
    type: "webpush",
    default: true,
    unless_read_s: UNLESS_READ_S,
  });
}
