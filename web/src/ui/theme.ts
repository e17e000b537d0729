// A canvas can't read the style sheet's colours itself.

import { signal } from "@preact/signals";

const preference = matchMedia("(prefers-color-scheme: dark)");

export const isDark = signal(preference.matches);

preference.addEventListener("change", () => {
  isDark.value = preference.matches;
});

export function colour(name: "accent" | "card" | "danger" | "ink" | "line" | "person" | "soft" | "sunk"): string {
  const value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  // The sketching library takes only six digits.
  return value.replace(/^#(.)(.)(.)$/, "#$1$1$2$2$3$3");
}
