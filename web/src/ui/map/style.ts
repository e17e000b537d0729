import type { ExpressionSpecification, LayerSpecification, StyleSpecification } from "maplibre-gl";
import type { Site } from "waypost";
import { colour } from "../theme";

export const SOURCES = ["places", "names", "draft", "people"] as const;
export type Source = (typeof SOURCES)[number];

const MAX_ZOOM = 24;
const IS_LINE: ExpressionSpecification = ["==", ["geometry-type"], "LineString"];

function shapes(source: Source, ink: string): LayerSpecification[] {
  const width: ExpressionSpecification = [
    "interpolate",
    ["exponential", 2],
    ["zoom"],
    0,
    ["get", "width"],
    MAX_ZOOM,
    ["*", ["get", "width"], 2 ** MAX_ZOOM],
  ];
  return [
    {
      id: `${source}-fill`,
      source,
      type: "fill",
      filter: ["!", IS_LINE],
      paint: { "fill-color": ink, "fill-opacity": 0.14 },
    },
    {
      id: `${source}-corridor`,
      source,
      type: "line",
      filter: IS_LINE,
      layout: { "line-cap": "round", "line-join": "round" },
      paint: { "line-color": ink, "line-opacity": 0.2, "line-width": width },
    },
    { id: `${source}-edge`, source, type: "line", paint: { "line-color": ink, "line-width": 1.5 } },
  ];
}

/** With no `glyphs`, MapLibre draws text in the browser's own fonts, so nothing is fetched. */
export function mapStyle({ map_tiles }: Site): StyleSpecification {
  // A dot needs little overlap between tiles, and each overlap is work at every move.
  const source = (name: Source): [string, StyleSpecification["sources"][string]] => [
    name,
    {
      type: "geojson",
      data: { type: "FeatureCollection", features: [] },
      maxzoom: 20,
      ...(name === "people" && { buffer: 8, tolerance: 0 }),
    },
  ];
  const text = { "text-color": colour("ink"), "text-halo-color": colour("sunk"), "text-halo-width": 1.5 };
  return {
    version: 8,
    sources: {
      ...Object.fromEntries(SOURCES.map(source)),
      ...(map_tiles && { tiles: { type: "raster", tiles: [map_tiles], tileSize: 256, maxzoom: 19 } }),
    },
    layers: [
      ...(map_tiles ? [{ id: "tiles", type: "raster", source: "tiles" } as const] : []),
      ...shapes("places", colour("accent")),
      ...shapes("draft", colour("danger")),
      {
        id: "people",
        source: "people",
        type: "circle",
        paint: {
          "circle-color": colour("person"),
          "circle-radius": ["interpolate", ["linear"], ["zoom"], 10, 2.5, 18, 6],
          "circle-stroke-color": colour("card"),
          "circle-stroke-width": 1,
        },
      },
      {
        id: "names",
        source: "names",
        type: "symbol",
        layout: { "text-field": ["get", "name"], "text-font": ["sans-serif"], "text-size": 13 },
        paint: text,
      },
    ],
  };
}
