// What needs HTTPS and a service worker: installing, and Web Push.

import { signal } from "@preact/signals";
import { type Client, hasStatus, ifMissing, ROOT, randomId } from "../../api/client";
import type { Channel } from "../../api/types";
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
function channelPath(): string[] {
  const device = recall<string>("localStorage", "device") ?? randomId().slice(0, 12);
  keep("localStorage", "device", device);
  return ["users", "me", "channels", `push-${device}`];
}

export async function isPushOn(): Promise<boolean> {
  if (!canPush || Notification.permission !== "granted") return false;
  const channel = await api().get<Channel>(channelPath()).catch(ifMissing);
  return channel !== undefined && channel.health !== "ended";
}

/** So that a device's next user is not shown the last one's news. A token that is dead has no channel. */
export async function leavePush(client: Client): Promise<void> {
  await client.delete(channelPath()).catch((error: unknown) => hasStatus(error, 401) || Promise.reject(error));
}

export async function setPush(isOn: boolean): Promise<void> {
  if (!isOn) return api().delete(channelPath());
  if ((await Notification.requestPermission()) !== "granted") throw new Mistake(words.inbox.pushDenied);
  const { vapid_public_key } = await api().get<{ vapid_public_key: string }>(["channels"]);
  const { pushManager } = await navigator.serviceWorker.ready;
  const options = { userVisibleOnly: true, applicationServerKey: vapid_public_key };
  const subscription = await pushManager.subscribe(options).catch(async (error: unknown) => {
    // One that was made under another key stands in the way.
    if (!(await (await pushManager.getSubscription())?.unsubscribe())) throw error;
    return pushManager.subscribe(options);
  });
  await api().put(channelPath(), {
    ...subscription.toJSON(),
    type: "webpush",
    default: true,
    unless_read_s: UNLESS_READ_S,
  });
}
