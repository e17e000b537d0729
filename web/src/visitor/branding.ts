// Gives the page the space's name, logo and colour.

import { accentsOf } from "../ui/brand";
import { ROOT } from "../ui/server";
import { settings, space } from "./space";

const APP_URL = `${ROOT}v1/spaces/${encodeURIComponent(space)}/app`;

export const appName = settings.name ?? "Waypost";
export const logoUrl = settings.logo && `${APP_URL}/logo`;

export function addManifest(): void {
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href: `${APP_URL}/manifest` }));
}

export function applyBranding(): void {
  const [{ style, classList }, { color }] = [document.documentElement, settings];
  document.title = appName;
  if (logoUrl) for (const link of document.querySelectorAll<HTMLLinkElement>("link[rel$=icon]")) link.href = logoUrl;
  if (!color) return;
  classList.add("branded");
  style.setProperty("--brand", color);
  for (const scheme of ["light", "dark"] as const) {
    for (const [name, value] of Object.entries(accentsOf(color, scheme)))
      style.setProperty(`--${scheme}-${name}`, value);
  }
  for (const meta of document.querySelectorAll<HTMLMetaElement>("meta[name=theme-color]")) meta.content = color;
}
