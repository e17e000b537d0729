// A small made-up museum, and pictures.

import jsQR from "jsqr";

export function square(lon, lat, size = 0.001) {
  const ring = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 1],
    [0, 0],
  ].map(([east, north]) => [lon + east * size, lat + north * size]);
  return { type: "Polygon", coordinates: [ring] };
}

export async function stock({ admin }) {
  await admin.put("", { guests: true });
  await admin.put("/places/Sea Room", { kind: "gallery", geometry: square(20, 10) });
  await admin.put("/places/Clay Room", { kind: "gallery" });
  const works = [
    ["tide", "Low Tide", "Mae O'Hara", 1884, "Sea Room"],
    ["ferry", "The Morning Ferry", "Tunde Okoro", 1938, "Sea Room"],
    ["jug", "Jug with Herons", "Mae O'Hara", 1895, "Clay Room"],
  ];
  for (const [id, title, artist, year, room] of works) {
    const attrs = { artists: [artist], year_from: year, year_to: year };
    await admin.put(`/publications/${id}`, { topics: ["art"], title, places: [room], attrs });
  }
}

/** A sun over water, as a file for `setInputFiles`. */
export async function picture(page) {
  const url = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 900, height: 600 });
    const pen = canvas.getContext("2d");
    for (const [colour, top] of [
      ["#f3d9b1", 0],
      ["#5b8e8b", 380],
      ["#2f6260", 470],
    ]) {
      pen.fillStyle = colour;
      pen.fillRect(0, top, 900, 600);
    }
    pen.fillStyle = "#e07a3f";
    pen.arc(600, 380, 110, Math.PI, 0);
    pen.fill();
    return canvas.toDataURL("image/jpeg");
  });
  return { name: "sun.jpg", mimeType: "image/jpeg", buffer: Buffer.from(url.split(",")[1], "base64") };
}

/** Reads a QR code from the screen's pixels, as a phone would. */
export async function scan(code) {
  const shot = await code.screenshot();
  const { pixels, width, height } = await code.page().evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
      pen.drawImage(image, 0, 0);
      const { data, width, height } = pen.getImageData(0, 0, image.width, image.height);
      return { pixels: btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join("")), width, height };
    },
    [...shot],
  );
  return jsQR(new Uint8ClampedArray(Buffer.from(pixels, "base64")), width, height).data;
}
