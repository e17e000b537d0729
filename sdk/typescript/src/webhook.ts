// Verifies a webhook, by the Standard Webhooks scheme. It is an entry point of its own, since a page has no use for it.

import type { Notification } from "./generated/types.js";

export interface Webhook {
  /** The channel's, `whsec_…`. */
  secret: string;
  /** A `Headers`, or a record such as Node's `request.headers`. */
  headers: { get(name: string): string | null } | Record<string, string | string[] | undefined>;
  /** As it came: JSON that was parsed and written again has another signature. */
  body: string | Uint8Array | ArrayBuffer;
  /** How far its timestamp may be from now. By default, 300. */
  toleranceS?: number | undefined;
}

/** The request is not Waypost's, or is too old. */
export class WebhookError extends Error {
  override readonly name = "WebhookError";
}

const TOLERANCE_S = 300;
const MAX_SIGNATURES = 16;
const HMAC = { name: "HMAC", hash: "SHA-256" };

type Payload = Notification | { specversion: string; data: Notification };

/** Gives its notifications, out of any batch or CloudEvent. A repeat has the same `webhook-id`. */
export async function verifyWebhook(webhook: Webhook): Promise<Notification[]> {
  const { secret, headers, body, toleranceS = TOLERANCE_S } = webhook;
  const bytes = fromBase64(secret.replace(/^whsec_/, ""));
  if (!bytes?.length) throw new TypeError("a webhook's secret is `whsec_` and then base64");
  if (typeof body !== "string" && !ArrayBuffer.isView(body) && !(body instanceof ArrayBuffer)) {
    throw new TypeError("a webhook's body must be its text or bytes, and not parsed JSON");
  }
  const [id, timestamp] = [headerOf(headers, "webhook-id"), headerOf(headers, "webhook-timestamp")];
  if (!/^\d+$/.test(timestamp) || !(Math.abs(Date.now() / 1000 - Number(timestamp)) <= toleranceS)) {
    throw new WebhookError(`\`webhook-timestamp\` is not within ${toleranceS} s of now`);
  }
  const content = new Blob([body as BlobPart]);
  const signed = await new Blob([`${id}.${timestamp}.`, content]).arrayBuffer();
  const key = await crypto.subtle.importKey("raw", bytes, HMAC, false, ["verify"]);
  for (const offered of headerOf(headers, "webhook-signature").split(" ", MAX_SIGNATURES)) {
    const signature = offered.startsWith("v1,") && fromBase64(offered.slice(3));
    // `verify` compares in constant time.
    if (signature && (await crypto.subtle.verify(HMAC, key, signature, signed))) {
      const payloads: Payload[] = [JSON.parse(await content.text())].flat();
      return payloads.map((payload) => ("specversion" in payload ? payload.data : payload));
    }
  }
  throw new WebhookError("no signature in `webhook-signature` matches the body and the secret");
}

function headerOf(headers: Webhook["headers"], name: string): string {
  const value =
    typeof headers.get === "function"
      ? headers.get(name)
      : Object.entries(headers).find(([each]) => each.toLowerCase() === name)?.[1];
  if (!value) throw new WebhookError(`the header \`${name}\` is missing`);
  return [value].flat().join(" ");
}

function fromBase64(text: string): Uint8Array<ArrayBuffer> | undefined {
  try {
    return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  } catch {
    return undefined;
  }
}
