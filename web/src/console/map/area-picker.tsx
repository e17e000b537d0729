import type { MapLibreMap } from "maplibre-gl";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Area, Place } from "waypost";
import { Input } from "../../ui/forms";
import { boxOf, fit, hasShape } from "../../ui/map/view";
import { isOnLevel } from "../places";
import { FIGURES, type Figure, Sketch } from "./sketch";
import { MapView } from "./view";

interface PickerProps {
  places: Place[];
  area: Area | undefined;
  onArea: (area: Area | undefined) => void;
}

export function AreaPicker({ places, area, onArea }: PickerProps): JSX.Element {
  const [map, setMap] = useState<MapLibreMap>();
  const [[figure, attempt], setFigure] = useState<[Figure, number]>(["Polygon", 0]);
  const [radius, setRadius] = useState(String(area?.radius_m ?? 100));
  // An area has no level, and the floors of a building would be drawn over each other.
  const shown = useMemo(() => places.filter((place) => isOnLevel(place, 0)), [places]);
  useLayoutEffect(() => map && fit(map, boxOf(area ? [area] : places.filter(hasShape))), [map]);
  const change = (geometry: Area["geometry"], metres: string): void =>
    onArea({ geometry, radius_m: geometry.type.endsWith("Polygon") ? undefined : Number(metres) });
  return (
    <div class="stack area-picker">
      <MapView places={shown} onMap={setMap}>
        {FIGURES.map(([each, label]) => (
          <button
            key={each}
            type="button"
            aria-pressed={each === (area?.geometry.type ?? figure)}
            onClick={() => [setFigure([each, attempt + 1]), onArea(undefined)]}
          >
            {label}
          </button>
        ))}
      </MapView>
      {map && (
        <Sketch
          key={attempt}
          map={map}
          figure={figure}
          geometry={area?.geometry}
          radiusM={Number(radius)}
          onGeometry={(geometry) => change(geometry, radius)}
        />
      )}
      {area?.radius_m !== undefined && (
        <Input
          type="number"
          min={0}
          label="Radius (m)"
          value={radius}
          onValue={(metres) => [setRadius(metres), change(area.geometry, metres)]}
          required
        />
      )}
    </div>
  );
}
