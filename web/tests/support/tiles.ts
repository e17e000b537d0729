// Writes PMTiles files that hold one tile, of the whole world.

import { gzipSync } from "node:zlib";

function varint(value: number): number[] {
  return value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))];
}

const number = (field: number, value: number): number[] => [field << 3, ...varint(value)];
const bytes = (field: number, value: number[]): number[] => [(field << 3) | 2, ...varint(value.length), ...value];
const text = (field: number, value: string): number[] => bytes(field, [...Buffer.from(value)]);
const zigzag = (value: number): number => (value << 1) ^ (value >> 31);

interface Shape {
  /** The first point and the steps from it, in a tile of 4096 units. Three steps make a polygon. */
  path: [number, number][];
  tag: [key: string, value: string];
}

/** A Mapbox Vector Tile with one feature in each layer. */
export function vectorTile(layers: Record<string, Shape>): Buffer {
  const layer = ([name, { path, tag }]: [string, Shape]): number[] => {
    const [[x = 0, y = 0, ...steps], isPolygon] = [path.flat().map(zigzag), path.length > 2];
    const commands = [9, x, y, ((path.length - 1) << 3) | 2, ...steps, ...(isPolygon ? [15] : [])];
    const feature = [...bytes(2, [0, 0]), ...number(3, isPolygon ? 3 : 2), ...bytes(4, commands.flatMap(varint))];
    const tags = [...text(3, tag[0]), ...bytes(4, text(1, tag[1]))];
    return bytes(3, [...number(15, 2), ...text(1, name), ...bytes(2, feature), ...tags, ...number(5, 4096)]);
  };
  return Buffer.from(Object.entries(layers).flatMap(layer));
}

export function tileFile(type: "mvt" | "png", content: Buffer, metadata: object): Buffer {
  const tile = type === "mvt" ? gzipSync(content) : content;
  const directory = gzipSync(Buffer.from([1, 0, 1, ...varint(tile.length), 1]));
  const sections = [directory, gzipSync(JSON.stringify(metadata)), Buffer.alloc(0), tile];
  const header = Buffer.alloc(127);
  header.write("PMTiles\x03");
  let offset = header.length;
  for (const [index, { length }] of sections.entries()) {
    header.writeUInt32LE(offset, 8 + index * 16);
    header.writeUInt32LE(length, 16 + index * 16);
    offset += length;
  }
  for (const count of [72, 80, 88]) header.writeUInt32LE(1, count);
  header.set(type === "mvt" ? [1, 2, 2, 1] : [1, 2, 1, 2], 96);
  for (const [index, degrees] of [-180, -85, 180, 85].entries()) header.writeInt32LE(degrees * 1e7, 102 + index * 4);
  return Buffer.concat([header, ...sections]);
}
