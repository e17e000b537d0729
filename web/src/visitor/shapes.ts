// Places' shapes on a flat plan, in metres east and south of an origin.

import type { Place } from "waypost";

const METRES_PER_DEGREE = 111_195;

/** Longitude and latitude, or on the plan x and y. */
export type Point = [number, number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A shape's rings, its line or its one point. */
export function linesOf({ geometry }: Place): Point[][] {
  const linesIn = (nested: unknown[]): Point[][] => {
    if (typeof nested[0] === "number") return [[nested as Point]];
    return typeof (nested[0] as unknown[])[0] === "number"
      ? [nested as Point[]]
      : (nested as unknown[][]).flatMap(linesIn);
  };
  return geometry ? linesIn(geometry.coordinates) : [];
}

export function project([lon, lat]: Point, [originLon, originLat]: Point): Point {
  const east = (((lon - originLon + 540) % 360) - 180) * Math.cos((originLat * Math.PI) / 180);
  return [east * METRES_PER_DEGREE, (originLat - lat) * METRES_PER_DEGREE];
}

export function boxAround(points: Point[], margin = 0): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points)
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  return { x: left - margin, y: top - margin, width: right - left + 2 * margin, height: bottom - top + 2 * margin };
}

export const middleOf = ({ x, y, width, height }: Box): Point => [x + width / 2, y + height / 2];

/** In metres, between the middles of two places. `undefined` unless both have shapes. */
export function distanceBetween(one: Place | undefined, other: Place | undefined): number | undefined {
  const [from, to] = [one, other].map((place) => place?.geometry && middleOf(boxAround(linesOf(place).flat())));
  return from && to && Math.hypot(...project(to, from));
}
