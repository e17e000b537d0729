// Draws a PMTiles file. Only a server that has one makes a page load this.

import { addProtocol, type MapLibreMap } from "maplibre-gl";
import { PMTiles, Protocol, TileType } from "pmtiles";
import { isDark } from "../theme";
import { BACKGROUND, rasterLayers, vectorLayers } from "./tile-layers";

interface Metadata {
  attribution?: unknown;
  vector_layers?: { id: string }[];
}

const protocol = new Protocol();
addProtocol("pmtiles", protocol.tile);

/** Returns the file's own credit. */
export async function drawFile(map: MapLibreMap, url: string): Promise<string | undefined> {
  const file = new PMTiles(url);
  protocol.add(file);
  const [header, metadata] = await Promise.all([file.getHeader(), file.getMetadata() as Promise<Metadata>]);
  const isVector = header.tileType === TileType.Mvt;
  const names = metadata.vector_layers?.map(({ id }) => id);
  const layers = (dark: boolean) => (isVector ? vectorLayers(names, dark) : rasterLayers(dark));

  const [source, lowest] = [{ url: `pmtiles://${url}` }, map.getLayersOrder()[0]];
  map.addSource(BACKGROUND, isVector ? { type: "vector", ...source } : { type: "raster", tileSize: 256, ...source });
  const stop = isDark.subscribe((dark) => {
    for (const layer of layers(dark)) {
      if (map.getLayer(layer.id)) map.removeLayer(layer.id);
      map.addLayer(layer, lowest);
    }
  });
  map.once("remove", stop);
  return typeof metadata.attribution === "string" ? asText(metadata.attribution) : undefined;
}

/** A file's credit is HTML, which a page must not trust. The parser sees no tags, and only decodes `&copy;`. */
function asText(html: string): string {
  return new DOMParser().parseFromString(html.replace(/<[^>]*>?/g, ""), "text/html").body.textContent.trim();
}
