// A browser's push service can't run here. This one takes the server's POST, and hands it to the service worker.

import { createDecipheriv, createECDH, hkdfSync, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";

/** RFC 8291, as a browser does it. */
function decrypt(body, own, auth) {
  const [salt, theirs, sealed] = [body.subarray(0, 16), body.subarray(21, 86), body.subarray(86)];
  const info = Buffer.concat([Buffer.from("WebPush: info\0"), own.getPublicKey(), theirs]);
  const secret = Buffer.from(hkdfSync("sha256", own.computeSecret(theirs), auth, info, 32));
  const derive = (name, length) => Buffer.from(hkdfSync("sha256", secret, salt, `Content-Encoding: ${name}\0`, length));
  const cipher = createDecipheriv("aes-128-gcm", derive("aes128gcm", 16), derive("nonce", 12)).setAuthTag(
    sealed.subarray(-16),
  );
  const padded = Buffer.concat([cipher.update(sealed.subarray(0, -16)), cipher.final()]);
  return padded.subarray(0, padded.lastIndexOf(2)).toString();
}

/** The server needs `--outbound-allow 127.0.0.1/32`, and the page the permission to notify. */
export async function servePushes(page) {
  const [own, auth] = [createECDH("prime256v1"), randomBytes(16)];
  const keys = { p256dh: own.generateKeys("base64url"), auth: auth.toString("base64url") };
  const devtools = await page.context().newCDPSession(page);
  const registered = new Promise((found) =>
    devtools.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => first && found(first)),
  );
  await devtools.send("ServiceWorker.enable");
  const service = createServer(async (request, response) => {
    const data = decrypt(await buffer(request), own, auth);
    const { registrationId } = await registered;
    await devtools.send("ServiceWorker.deliverPushMessage", {
      origin: new URL(page.url()).origin,
      registrationId,
      data,
    });
    response.writeHead(201).end();
  });
  await once(service.listen(0, "127.0.0.1").unref(), "listening");
  await page.evaluate(
    (subscription) => {
      PushManager.prototype.subscribe = async () => ({ toJSON: () => subscription });
    },
    { endpoint: `http://127.0.0.1:${service.address().port}/push`, expirationTime: null, keys },
  );
}

/** The notifications that are on the screen. */
export function shownPushes(page) {
  return page.evaluate(async () => {
    const shown = await (await navigator.serviceWorker.ready).getNotifications();
    return shown.map(({ title, body, requireInteraction }) => ({ words: `${title} ${body}`, requireInteraction }));
  });
}
