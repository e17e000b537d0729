// The background that any map may have, from the server's `--map-file`. It needs no token.

import type { MapLibreMap } from "maplibre-gl";
import { ROOT } from "../server";

/** Empty if the server has no map file. */
export async function findBackground(): Promise<{ file?: string; attribution?: string }> {
  const answer = await fetch(new URL("map.json", ROOT));
  return answer.ok ? answer.json() : {};
}

/**
 * Draws the server's map file under the map's layers, and follows the theme. Call it once, after `style.load`.
 * Returns the credit that the page must show as text, or nothing if the server has no file.
 */
export async function addBackground(map: MapLibreMap): Promise<string | undefined> {
  const { file, attribution } = await findBackground();
  if (!file) return undefined;
  const { drawFile } = await import("./tile-file");
  const ownCredit = await drawFile(map, new URL(file, ROOT).href);
  return attribution ?? ownCredit;
}
