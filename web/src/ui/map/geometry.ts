// Shapes as MapLibre draws them.

import type { Feature, Position } from "geojson";
import type { Area } from "waypost";

const EARTH_RADIUS_M = 6_371_008.8;
const METRES_PER_PIXEL_AT_ZOOM_0 = (2 * Math.PI * EARTH_RADIUS_M) / 512;
const CIRCLE_SIDES = 64;
const RADIAN = 180 / Math.PI;
/** The map ends here. */
const MAX_LAT = 85;

export type Box = [west: number, south: number, east: number, north: number];

function circle([lon = 0, lat = 0]: Position, radiusM: number): Position[] {
  const [reach, from] = [radiusM / EARTH_RADIUS_M, lat / RADIAN];
  return Array.from({ length: CIRCLE_SIDES + 1 }, (_, side) => {
    const bearing = (2 * Math.PI * (side % CIRCLE_SIDES)) / CIRCLE_SIDES;
    const to = Math.asin(Math.sin(from) * Math.cos(reach) + Math.cos(from) * Math.sin(reach) * Math.cos(bearing));
    const east = Math.atan2(
      Math.sin(bearing) * Math.sin(reach) * Math.cos(from),
      Math.cos(reach) - Math.sin(from) * Math.sin(to),
    );
    return [lon + east * RADIAN, to * RADIAN];
  });
}

/** A circle becomes a polygon. A corridor stays a line, whose `width` is in pixels at zoom 0. */
export function drawn(
  { geometry, radius_m = 0 }: Area,
  properties: object = {},
): Feature<Exclude<Area["geometry"], { type: "Point" }>> {
  const lat = geometry.type === "LineString" ? (geometry.coordinates[0]?.[1] ?? 0) : 0;
  return {
    type: "Feature",
    geometry:
      geometry.type === "Point" ? { type: "Polygon", coordinates: [circle(geometry.coordinates, radius_m)] } : geometry,
    properties: { ...properties, width: (2 * radius_m) / (METRES_PER_PIXEL_AT_ZOOM_0 * Math.cos(lat / RADIAN)) },
  };
}

export function positionsOf({ geometry }: Area): Position[] {
  if (geometry.type === "Point") return [geometry.coordinates];
  if (geometry.type === "LineString") return geometry.coordinates;
  return geometry.type === "Polygon" ? geometry.coordinates.flat() : geometry.coordinates.flat(2);
}

export function boxAround(positions: Position[]): Box | undefined {
  const grow = ([west, south, east, north]: Box, [lon = 0, beyond = 0]: Position): Box => {
    const lat = Math.max(-MAX_LAT, Math.min(MAX_LAT, beyond));
    return [Math.min(west, lon), Math.min(south, lat), Math.max(east, lon), Math.max(north, lat)];
  };
  return positions.length > 0 ? positions.reduce(grow, [Infinity, Infinity, -Infinity, -Infinity]) : undefined;
}

/** Where its name goes. */
export function middleOf(shape: Area): Position {
  const [west, south, east, north] = boxAround(positionsOf(shape)) ?? [0, 0, 0, 0];
  return [(west + east) / 2, (south + north) / 2];
}

/** `undefined` unless it is whole enough to draw. The server has the last word. */
export function parseGeometry(text: string): Area["geometry"] | undefined {
  try {
    const geometry: Area["geometry"] = JSON.parse(text);
    const isKnown = ["Point", "LineString", "Polygon", "MultiPolygon"].includes(geometry.type);
    return isKnown && positionsOf({ geometry }).every((each) => each.length >= 2 && each.every(Number.isFinite))
      ? geometry
      : undefined;
  } catch {
    return undefined;
  }
}
