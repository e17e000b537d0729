import type { JSX } from "preact";
import { appName, logoUrl } from "../branding";
import { settings } from "../space";

/** A space with a name of its own never shows Waypost's mark. */
export function Brand(): JSX.Element {
  return (
    <span class={logoUrl || settings.name ? "brand own" : "brand"}>
      {logoUrl && <img src={logoUrl} alt="" />}
      <bdi>{appName}</bdi>
    </span>
  );
}
