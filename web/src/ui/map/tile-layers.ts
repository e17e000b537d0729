// A quiet style for the background's tiles. It needs no fonts or icons from a server.

import type { ExpressionSpecification, LayerSpecification } from "maplibre-gl";

export const BACKGROUND = "background";

const LIGHT = {
  land: "#f1efe9",
  green: "#dde6d2",
  water: "#bcd4e0",
  building: "#e0dcd2",
  road: "#ffffff",
  mainRoad: "#f3dfb2",
  border: "#b3aebc",
  label: "#586163",
};
const DARK = {
  land: "#22282a",
  green: "#243129",
  water: "#182c38",
  building: "#2d3537",
  road: "#465154",
  mainRoad: "#6b6650",
  border: "#5d5a69",
  label: "#a6b0b1",
};

/** The tiles' layers for each thing that is drawn: first by Protomaps' names, and then by OpenMapTiles'. */
const LAYERS = {
  green: ["landuse", "landcover", "park"],
  water: ["water", "waterway"],
  buildings: ["buildings", "building"],
  roads: ["roads", "transportation"],
  borders: ["boundaries", "boundary"],
  roadNames: ["roads", "transportation_name"],
  towns: ["places", "place"],
};
const KNOWN = [...new Set(Object.values(LAYERS).flat())];

const GREENS = ["park", "forest", "wood", "grass", "grassland", "meadow", "garden", "cemetery", "nature_reserve"];
const MAIN_ROADS = ["highway", "major_road", "motorway", "trunk", "primary", "secondary"];
const NOT_ROADS = ["path", "track", "rail", "transit", "ferry", "aerialway"];

const isKind = (kinds: string[]): ExpressionSpecification => [
  "in",
  ["coalesce", ["get", "kind"], ["get", "pmap:kind"], ["get", "class"], ""],
  ["literal", kinds],
];
const isShape = (type: string): ExpressionSpecification => ["in", type, ["geometry-type"]];

/** A line's width in pixels, from a region's zoom to a street's. */
function width(far: number, near: number): ExpressionSpecification {
  return ["interpolate", ["exponential", 1.6], ["zoom"], 8, far, 19, near];
}

export function rasterLayers(dark: boolean): LayerSpecification[] {
  return [{ id: BACKGROUND, type: "raster", source: BACKGROUND, paint: { "raster-brightness-max": dark ? 0.6 : 1 } }];
}

/** `names` are the layers that the file lists. A file in another schema is drawn as outlines. */
export function vectorLayers(names: string[] | undefined, dark: boolean): LayerSpecification[] {
  const colours = dark ? DARK : LIGHT;
  const present = names ?? KNOWN;
  const draw = (role: string, from: string[], layer: object): LayerSpecification[] =>
    from
      .filter((name) => present.includes(name))
      .map((name) => ({ id: `${BACKGROUND}-${role}-${name}`, source: BACKGROUND, "source-layer": name, ...layer }))
      .map((whole) => whole as LayerSpecification);
  const area = (colour: string, filter: ExpressionSpecification = isShape("Polygon")): object => ({
    type: "fill",
    filter,
    paint: { "fill-color": colour },
  });
  const line = (colour: string, pixels: ExpressionSpecification, filter: unknown = true): object => ({
    type: "line",
    filter: ["all", isShape("LineString"), filter],
    layout: { "line-cap": "round", "line-join": "round" },
    paint: { "line-color": colour, "line-width": pixels },
  });
  const label = (placement: "line" | "point", size: number, minzoom: number): object => ({
    type: "symbol",
    minzoom,
    layout: {
      "symbol-placement": placement,
      "symbol-sort-key": ["to-number", ["coalesce", ["get", "min_zoom"], ["get", "rank"], 0]],
      "text-field": ["coalesce", ["get", "name"], ["get", "name:latin"], ""],
      "text-font": ["sans-serif"],
      "text-size": size,
    },
    paint: { "text-color": colours.label, "text-halo-color": colours.land, "text-halo-width": 1.5 },
  });
  const others = present.some((name) => KNOWN.includes(name)) ? [] : present;
  return [
    { id: BACKGROUND, type: "background", paint: { "background-color": colours.land } },
    ...draw("green", LAYERS.green, area(colours.green, isKind(GREENS))),
    ...draw("water", LAYERS.water, area(colours.water)),
    ...draw("river", LAYERS.water, line(colours.water, width(0.5, 8))),
    ...draw("building", LAYERS.buildings, area(colours.building)),
    ...draw("path", LAYERS.roads, line(colours.border, width(0.2, 1.5), isKind(NOT_ROADS))),
    ...draw("road", LAYERS.roads, line(colours.road, width(0.4, 22), ["!", isKind([...NOT_ROADS, ...MAIN_ROADS])])),
    ...draw("main-road", LAYERS.roads, line(colours.mainRoad, width(1.2, 32), isKind(MAIN_ROADS))),
    ...draw("border", LAYERS.borders, line(colours.border, width(0.8, 2))),
    ...draw("outline", others, { type: "line", paint: { "line-color": colours.border } }),
    ...draw("name", LAYERS.roadNames, label("line", 11, 13)),
    ...draw("name", LAYERS.towns, label("point", 12, 0)),
  ];
}
