// Drawing a shape on the map, and dragging its corners.

import type { Position } from "geojson";
import type { MapLibreMap } from "maplibre-gl";
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import {
  type HexColor,
  TerraDraw,
  TerraDrawLineStringMode,
  TerraDrawPointMode,
  TerraDrawPolygonMode,
  TerraDrawSelectMode,
} from "terra-draw";
import { TerraDrawMapLibreGLAdapter } from "terra-draw-maplibre-gl-adapter";
import type { Geometry } from "waypost";
import { drawn } from "../../ui/map/geometry";
import { show } from "../../ui/map/view";
import { colour } from "../../ui/theme";

export type Figure = Exclude<Geometry["type"], "MultiPolygon">;

export const FIGURES: [Figure, string][] = [
  ["Polygon", "Area"],
  ["Point", "Circle"],
  ["LineString", "Corridor"],
];

const INSTRUCTIONS: Record<Figure, string> = {
  Polygon: "Click each corner, and then the first again.",
  Point: "Click its centre.",
  LineString: "Click along it, and the last point twice.",
};
const LEAST_POINTS: Record<Figure, number> = { Polygon: 3, Point: 1, LineString: 2 };
/** Each corner gets two handles, and more than this would crawl. */
const MAX_EDITED_BYTES = 30_000;

/** The library refuses more digits. */
const rounded = (_: string, value: unknown): unknown => (typeof value === "number" ? Number(value.toFixed(9)) : value);

function startSketching(map: MapLibreMap, isMovable: boolean): TerraDraw {
  const [ink, paper] = [colour("danger") as HexColor, colour("card") as HexColor];
  const coordinates = { draggable: true, midpoints: true, deletable: true };
  const corners = { feature: { draggable: isMovable, coordinates } };
  const draw = new TerraDraw({
    adapter: new TerraDrawMapLibreGLAdapter({ map }),
    modes: [
      new TerraDrawPolygonMode({
        pointerDistance: 15,
        styles: { fillColor: ink, fillOpacity: 0.1, outlineColor: ink, outlineWidth: 2, closingPointColor: ink },
      }),
      new TerraDrawLineStringMode({
        pointerDistance: 15,
        styles: { lineStringColor: ink, lineStringWidth: 2, closingPointColor: ink },
      }),
      new TerraDrawPointMode({ styles: { pointColor: ink } }),
      new TerraDrawSelectMode({
        pointerDistance: 15,
        allowManualDeselection: false,
        keyEvents: { deselect: null, delete: null, rotate: null, scale: null },
        flags: { polygon: corners, linestring: corners, point: { feature: { draggable: true } } },
        styles: {
          selectedPolygonColor: ink,
          selectedPolygonFillOpacity: 0,
          selectedPolygonOutlineColor: ink,
          selectedLineStringColor: ink,
          selectedPointColor: ink,
          selectionPointColor: ink,
          selectionPointOutlineColor: paper,
          midPointColor: ink,
        },
      }),
    ],
  });
  draw.start();
  return draw;
}

function figureThrough(figure: Figure, points: Position[]): Geometry {
  const [first = []] = points;
  if (figure === "Polygon") return { type: figure, coordinates: [[...points, first]] };
  return figure === "Point" ? { type: figure, coordinates: first } : { type: figure, coordinates: points };
}

interface SketchProps {
  map: MapLibreMap;
  /** What to draw while there is no geometry. */
  figure: Figure;
  geometry: Geometry | undefined;
  radiusM: number;
  onGeometry: (geometry: Geometry) => void;
}

export function Sketch({ map, figure, geometry, radiusM, onGeometry }: SketchProps): JSX.Element {
  const [draw, setDraw] = useState<TerraDraw>();
  const [points, setPoints] = useState<Position[]>([]);
  // A shape that fills the view would otherwise move whenever someone pans the map.
  const [isMovable, setMovable] = useState(false);
  const [text, report] = [JSON.stringify(geometry, rounded), useRef(onGeometry)];
  const isEditable =
    geometry?.type !== "MultiPolygon" &&
    !(geometry?.type === "Polygon" && geometry.coordinates.length > 1) &&
    (text ?? "").length < MAX_EDITED_BYTES;
  report.current = onGeometry;

  // All before the paint, so that the map takes clicks as soon as the advice says so.
  useLayoutEffect(() => {
    const started = startSketching(map, isMovable);
    started.on("finish", (id) => {
      const finished = started.getSnapshotFeature(id)?.geometry;
      if (finished) report.current(finished);
    });
    setDraw(started);
    return () => {
      started.stop();
      show(map, "draft", []);
    };
  }, [map, isMovable]);

  useLayoutEffect(() => {
    if (!draw) return;
    draw.setMode(geometry ? "static" : figure.toLowerCase());
    draw.clear();
    if (!geometry || !isEditable) return;
    const id = draw.getFeatureId();
    const [added] = draw.addFeatures([
      { id, type: "Feature", geometry: JSON.parse(text), properties: { mode: geometry.type.toLowerCase() } },
    ]);
    if (added?.valid) draw.selectFeature(id);
  }, [draw, figure, text]);

  useLayoutEffect(() => setPoints((old) => (geometry ? old : [])), [figure, !geometry]);

  useLayoutEffect(() => {
    const marks = points.map((coordinates) =>
      drawn({ geometry: { type: "Point", coordinates }, radius_m: 150_000 / 2 ** map.getZoom() }),
    );
    show(map, "draft", geometry ? [drawn({ geometry, radius_m: radiusM })] : marks);
  }, [text, radiusM, points, draw]);

  // For a keyboard, whose arrows move the map under the cross.
  const addCentre = (): void => {
    const next = [
      ...(figure === "Point" ? [] : points),
      map
        .getCenter()
        .toArray()
        .map((degrees) => Number(degrees.toFixed(9))),
    ];
    setPoints(next);
    if (next.length >= LEAST_POINTS[figure]) onGeometry(figureThrough(figure, next));
  };
  const advice = !geometry
    ? INSTRUCTIONS[figure]
    : !isEditable
      ? "This shape can be edited only as GeoJSON."
      : isMovable
        ? "Drag the shape, or its points."
        : "Drag the shape's points. Dragging anywhere else moves the map.";
  return (
    <div class="stack sketching">
      <p class="hint" role="status">
        {advice}
      </p>
      {geometry && geometry.type !== "Point" && isEditable && (
        <button type="button" aria-pressed={isMovable} onClick={() => setMovable(!isMovable)}>
          Move the whole shape
        </button>
      )}
      {(!geometry || points.length > 0) && (
        <button type="button" onClick={addCentre}>
          Add a point at the cross
        </button>
      )}
    </div>
  );
}
