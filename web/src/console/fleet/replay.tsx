// A track on the map, with a slider that moves the vehicle along it.

import type { Feature, Position } from "geojson";
import { type MapLibreMap, Marker } from "maplibre-gl";
import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { TimedFix, TrackStop } from "waypost";
import { boxAround } from "../../ui/map/geometry";
import { fit } from "../../ui/map/view";
import { colour, isDark } from "../../ui/theme";
import { MapView } from "../map/view";
import { usePlaces } from "../places";
import { speed } from "./units";

const FRAME_MS = 100;
/** A replay takes at most about this many frames. */
const MAX_FRAMES = 300;
const STREET_ZOOM = 16;

const positionOf = ({ lon, lat }: TimedFix | TrackStop): Position => [lon, lat];

function dot(at: TrackStop, properties: object): Feature {
  return { type: "Feature", geometry: { type: "Point", coordinates: positionOf(at) }, properties };
}

/** Adds the track and its numbered stops under the places' names, or colours them again. */
function drawTrack(map: MapLibreMap, fixes: TimedFix[], stops: TrackStop[]): void {
  if (!map.getSource("track")) {
    const line: Feature = {
      type: "Feature",
      geometry: { type: "LineString", coordinates: fixes.map(positionOf) },
      properties: {},
    };
    const features = [line, ...stops.map((stop, index) => dot(stop, { number: String(index + 1) }))];
    map.addSource("track", { type: "geojson", data: { type: "FeatureCollection", features } });
    // A stop is often in the middle of a place, where the name would cover it.
    map.setLayoutProperty("names", "text-offset", [0, 1.7]);
    fit(map, boxAround(fixes.map(positionOf)));
    map.setZoom(Math.min(map.getZoom(), STREET_ZOOM));
  }
  for (const id of ["track", "stops", "stop-numbers"]) if (map.getLayer(id)) map.removeLayer(id);
  map.addLayer(
    {
      id: "track",
      source: "track",
      type: "line",
      layout: { "line-join": "round" },
      paint: { "line-color": colour("accent"), "line-width": 3 },
    },
    "people",
  );
  map.addLayer(
    {
      id: "stops",
      source: "track",
      type: "circle",
      filter: ["has", "number"],
      paint: { "circle-color": colour("ink"), "circle-radius": 10 },
    },
    "people",
  );
  map.addLayer(
    {
      id: "stop-numbers",
      source: "track",
      type: "symbol",
      filter: ["has", "number"],
      layout: { "text-field": ["get", "number"], "text-font": ["sans-serif"], "text-size": 12 },
      paint: { "text-color": colour("card") },
    },
    "people",
  );
}

interface ReplayProps {
  fixes: TimedFix[];
  stops: TrackStop[];
  zone: string;
  /** The fix that is shown. */
  index: number;
  onIndex: (index: number) => void;
}

export function Replay({ fixes, stops, zone, index, onIndex }: ReplayProps): JSX.Element {
  const [[map, setMap], [isPlaying, setPlaying], { value: places }] = [
    useState<MapLibreMap>(),
    useState(false),
    usePlaces(),
  ];
  const outdoors = useMemo(() => places?.filter(({ owner, level }) => !owner && !level) ?? [], [places]);
  const clock = useMemo(() => new Intl.DateTimeFormat("sv", { timeZone: zone, timeStyle: "medium" }), [zone]);
  const marker = useMemo(
    () =>
      new Marker({
        element: Object.assign(document.createElement("div"), {
          className: "replayed",
          role: "img",
          ariaLabel: "The vehicle",
        }),
      }),
    [],
  );
  const [fix, last] = [fixes[index], fixes.length - 1];

  useEffect(() => map && drawTrack(map, fixes, stops), [map, isDark.value]);
  useEffect(() => {
    if (!map || !fix) return;
    marker.setLngLat(fix).addTo(map);
    if (!map.getBounds().contains(fix)) map.jumpTo({ center: fix });
  }, [map, fix]);
  useEffect(() => {
    if (!isPlaying) return undefined;
    if (index >= last) return void setPlaying(false);
    const timer = setTimeout(() => onIndex(Math.min(last, index + Math.ceil(fixes.length / MAX_FRAMES))), FRAME_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, index]);

  const moment = fix
    ? clock.format(new Date(fix.at)) + (fix.speed_mps === undefined ? "" : ` · ${speed(fix.speed_mps)}`)
    : "";
  return (
    <>
      <MapView places={outdoors} onMap={setMap} />
      <div class="replay">
        <button type="button" onClick={() => [index >= last && onIndex(0), setPlaying(!isPlaying)]}>
          {isPlaying ? "Pause" : "Play"}
        </button>
        <input
          type="range"
          aria-label="Time"
          aria-valuetext={moment}
          min={0}
          max={last}
          value={index}
          onInput={(event) => onIndex(event.currentTarget.valueAsNumber)}
        />
        <span>{moment}</span>
      </div>
    </>
  );
}
