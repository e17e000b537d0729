// The crowd as dots on the map.

import type { Feature, Point } from "geojson";
import { type MapLayerMouseEvent, type MapLibreMap, Popup } from "maplibre-gl";
import { show } from "../../ui/map/view";
import { sleep } from "../../ui/sleep";
import { isOnLevel } from "../places";
import type { Crowd } from "./crowd";

const LEAST_PAUSE_MS = 120;

export function dotsOf(crowd: Crowd, level: number | undefined): Feature<Point>[] {
  const dots: Feature<Point>[] = [];
  for (const [user, seen] of crowd.people) {
    if (seen.lat === undefined || seen.lon === undefined || !isOnLevel(seen, level)) continue;
    dots.push({
      type: "Feature",
      geometry: { type: "Point", coordinates: [seen.lon, seen.lat] },
      properties: { user },
    });
  }
  return dots;
}

/** Until the returned function is called. It rests for as long as a drawing took, and while the map is being moved. */
export function drawPeople(map: MapLibreMap, crowd: Crowd, level: number | undefined): () => void {
  let isStopped = false;
  (async () => {
    for (let drawnRevision = -1; !isStopped; ) {
      const began = performance.now();
      if (drawnRevision !== crowd.revision && !map.isMoving() && !document.hidden) {
        drawnRevision = crowd.revision;
        await show(map, "people", dotsOf(crowd, level));
      }
      await sleep(Math.max(LEAST_PAUSE_MS, performance.now() - began));
    }
  })();
  const popup = new Popup({ closeButton: false, offset: 8 });
  const name = ({ features, lngLat }: MapLayerMouseEvent): unknown =>
    popup.setLngLat(lngLat).setText(String(features?.[0]?.properties.user)).addTo(map);
  const listeners = [map.on("mousemove", "people", name), map.on("mouseleave", "people", () => popup.remove())];
  return () => {
    isStopped = true;
    popup.remove();
    for (const listener of listeners) listener.unsubscribe();
  };
}
