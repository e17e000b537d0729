// A phone installs an app only with a square icon, so a logo is padded to a square before it is uploaded.

const SIDE = 512;
/** Phones round an icon's corners. */
const MARGIN = 40;

async function decode(file: File): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    return image;
  } catch {
    throw new Error(`“${file.name}” can't be read as a picture. Try a PNG, a JPEG or an SVG`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

/** The logo's own background if it has one. Otherwise white, or near black for a logo that white would hide. */
function backgroundOf({ data }: ImageData): string {
  if (data[3] === 255) return `rgb(${data.slice(0, 3).join()})`;
  let [light, weight] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const [red = 0, green = 0, blue = 0, alpha = 0] = data.subarray(at, at + 4);
    light += alpha * (0.3 * red + 0.59 * green + 0.11 * blue);
    weight += alpha;
  }
  return light / weight > 200 ? "#1d2324" : "#fff";
}

export async function squareLogo(file: File): Promise<Blob> {
  const [image, canvas] = [await decode(file), new OffscreenCanvas(SIDE, SIDE)];
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser can't draw the logo");
  // An SVG may have no size of its own.
  const [ownWidth, ownHeight] = [image.naturalWidth || SIDE, image.naturalHeight || SIDE];
  const scale = (SIDE - (ownWidth === ownHeight ? 0 : 2 * MARGIN)) / Math.max(ownWidth, ownHeight);
  const [width, height] = [Math.ceil(ownWidth * scale), Math.ceil(ownHeight * scale)];
  const box = [(SIDE - width) >> 1, (SIDE - height) >> 1, width, height] as const;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, ...box);
  pen.fillStyle = backgroundOf(pen.getImageData(...box));
  pen.globalCompositeOperation = "destination-over";
  pen.fillRect(0, 0, SIDE, SIDE);
  return canvas.convertToBlob({ type: "image/png" });
}
