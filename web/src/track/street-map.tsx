// The vehicle and its destination on the server's background map.

import { type MapLibreMap, Marker } from "maplibre-gl";
import { type JSX, render } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Place, Site } from "waypost";
import { useLoad } from "../ui/load";
import { boxAround } from "../ui/map/geometry";
import { BaseMap, type MapWords } from "../ui/map/view";
import { Mistake } from "../visitor/errors";
import { words } from "../visitor/words";
import type { Point } from "./link";
import { Pin, type Spots } from "./sketch";

const STREET_ZOOM = 16;
const NO_PLACES: Place[] = [];

const WORDS: MapWords = {
  title: words.nav.map,
  zoomIn: words.media.zoomIn,
  zoomOut: words.media.zoomOut,
  unavailable: new Mistake(words.addresses.noMap),
};

function useMarker(map: MapLibreMap | undefined, of: keyof Spots, point: Point | undefined): void {
  const marker = useMemo(
    () =>
      new Marker({
        element: Object.assign(document.createElement("div"), { role: "img", ariaLabel: words.tracking[of] }),
      }),
    [],
  );
  useEffect(() => render(<Pin of={of} />, marker.getElement()), []);
  useEffect(() => {
    if (map && point) marker.setLngLat(point).addTo(map);
    return () => void marker.remove();
  }, [map, point?.lat, point?.lon]);
}

/** The map follows the vehicle until the reader moves it. */
export function StreetMap({ vehicle, destination, site }: Spots & { site: Site }): JSX.Element {
  const [[map, setMap], [isFollowing, setFollowing]] = [useState<MapLibreMap>(), useState(true)];
  useMarker(map, "destination", destination);
  useMarker(map, "vehicle", vehicle);
  useEffect(() => {
    // Only a move that the reader made has an `originalEvent`.
    return map?.on("movestart", ({ originalEvent }) => originalEvent && setFollowing(false)).unsubscribe;
  }, [map]);
  useEffect(() => {
    const box = boxAround([vehicle, destination ?? vehicle].map(({ lat, lon }) => [lon, lat]));
    if (box && isFollowing) map?.fitBounds(box, { padding: 72, maxZoom: STREET_ZOOM, animate: false });
  }, [map, isFollowing, vehicle.lat, vehicle.lon]);
  return (
    <div dir="ltr">
      <BaseMap site={useLoad(async () => site)} words={WORDS} places={NO_PLACES} nameOf={({ id }) => id} onMap={setMap}>
        {!isFollowing && (
          <button type="button" onClick={() => setFollowing(true)}>
            {words.tracking.recentre}
          </button>
        )}
      </BaseMap>
    </div>
  );
}
