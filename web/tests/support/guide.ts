// The made-up museum of `museum.ts` with all that a guide has: pictures, audio, French, a tour and two floors.

import { crc32, deflateSync } from "node:zlib";
import { square, stock } from "./museum";

/** A PNG that shades from one colour at the top to black. */
export function png(width, height, [red, green, blue] = [230, 150, 70]) {
  const chunk = (type, data) => {
    const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
    bytes.writeUInt32BE(data.length);
    bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
    return bytes;
  };
  const header = Buffer.from([0, 0, width >> 8, width, 0, 0, height >> 8, height, 8, 2, 0, 0, 0]);
  const rows = Array.from({ length: height }, (_, y) => {
    const pixel = Buffer.from([red, green, blue].map((value) => value * (1 - y / height)));
    return Buffer.concat([Buffer.from([0]), Buffer.alloc(width * 3, pixel)]);
  });
  const chunks = [
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.concat(rows))),
    chunk("IEND", Buffer.alloc(0)),
  ];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]);
}

/** Silence, as 8-bit mono WAV. */
function wav(seconds, rate = 8000) {
  const bytes = Buffer.alloc(44 + seconds * rate, 128);
  bytes.write("RIFF....WAVEfmt ");
  bytes.write("data", 36);
  const numbers = { 4: bytes.length - 8, 16: 16, 20: 0x1_0001, 24: rate, 28: rate, 32: 0x8_0001, 40: seconds * rate };
  for (const [at, value] of Object.entries(numbers)) bytes.writeUInt32LE(value, Number(at));
  return bytes;
}

export async function upload({ url, token }, body, type) {
  const headers = { authorization: `Bearer ${token}`, "content-type": type };
  const response = await fetch(`${url}/v1/spaces/default/attachments`, { method: "POST", headers, body });
  if (!response.ok) throw new Error(`the upload gave ${response.status} ${await response.text()}`);
  return (await response.json()).id;
}

export async function stockGuide(server) {
  await stock(server);
  const { admin } = server;
  const patch = (path, body) => admin.call("PATCH", path, body);
  await patch("/places/Sea Room", { level: 0, language: "en", translations: { fr: { name: "Salle de la mer" } } });
  await patch("/places/Clay Room", { level: 1, geometry: square(20, 10) });
  await admin.put("/places/Hall", { level: 0, geometry: square(20.001, 10) });
  await admin.put("/entities/artists/Mae O'Hara", { attrs: { born: 1851, died: 1929, nationality: "Irish" } });
  await patch("/publications/tide", {
    text: "Boats lie on the sand.",
    language: "en",
    translations: { fr: { title: "Marée basse", text: "Des barques sur le sable." } },
    attachments: [
      await upload(admin, png(1500, 500), "image/png"),
      await upload(admin, wav(60), "audio/wav"),
      await upload(admin, "Look at the horizon.", "text/plain"),
    ],
    attrs: {
      attribution: "Circle of Mae O'Hara",
      credit_line: "Gift of the harbour board",
      accession_number: "62.19.1",
      url: "https://museum.test/works/tide",
    },
  });
  await patch("/publications/jug", {
    language: "en",
    attachments: [await upload(admin, png(400, 900, [90, 160, 200]), "image/png")],
  });
  const stops = [{ publication: "tide", number: 101 }, { publication: "jug", number: 102 }, { publication: "ferry" }];
  await admin.put("/tours/water", {
    title: "By the water",
    language: "en",
    translations: { fr: { title: "Au bord de l’eau" } },
    stops,
  });
}
