// A space's colour, made readable on the pages' backgrounds.

type Rgb = number[];

export interface Accents {
  /** For links, and behind a main button's text. */
  accent: string;
  /** A pale background for text in `accent`. */
  tint: string;
}

/** WCAG asks for 4.5, and rounding to whole channel values may take a little. */
const LEAST_CONTRAST = 4.6;

/** From `base.css`: `--card`, and `--sunk`, which is the background with the least contrast. */
const SCHEMES = {
  light: { card: "#ffffff", sunk: "#edeae2", toward: "#000000" },
  dark: { card: "#1d2324", sunk: "#272e30", toward: "#ffffff" },
};

const rgb = (hex: string): Rgb => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));

function mix(from: string, to: string, share: number): string {
  const channels = rgb(from).map((value, index) => Math.round(value + ((rgb(to)[index] ?? 0) - value) * share));
  return `#${channels.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

function luminance(hex: string): number {
  const [red = 0, green = 0, blue = 0] = rgb(hex)
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(one: string, other: string): number {
  const ratio = (luminance(one) + 0.05) / (luminance(other) + 0.05);
  return Math.max(ratio, 1 / ratio);
}

/** Darkens or lightens a `#rrggbb` colour by as little as makes it readable. */
export function accentsOf(color: string, scheme: keyof typeof SCHEMES): Accents {
  const { card, sunk, toward } = SCHEMES[scheme];
  const tint = mix(card, color, 0.13);
  // Mixing in white turns a colour grey, so a dark one is first made as bright as its hue can be.
  const turn = scheme === "dark" ? mix("#000000", color, 255 / Math.max(1, ...rgb(color))) : color;
  const steps = Array.from({ length: 50 }, (_, step) => step / 50);
  const shades = [...steps.map((share) => mix(color, turn, share)), ...steps.map((share) => mix(turn, toward, share))];
  const accent = shades.find((shade) => [card, sunk, tint].every((back) => contrast(shade, back) >= LEAST_CONTRAST));
  return { accent: accent ?? toward, tint };
}
