// The resident's maps: one to pick an address on, and one that shows an alert's area. They load on demand.

import type { Feature } from "geojson";
import type { MapLibreMap, MapMouseEvent } from "maplibre-gl";
import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { type Area, hasStatus, type Site } from "waypost";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { drawn } from "../../ui/map/geometry";
import { BaseMap, boxOf, fit, hasShape, type MapWords, show } from "../../ui/map/view";
import { Await, Empty } from "../../ui/states";
import { Mistake } from "../errors";
import { addresses, inForce } from "../state/alerts";
import { api } from "../state/session";
import { placeName, places } from "../state/whereabouts";
import { words } from "../words";
import type { Spot } from "./spot";

const STREET_ZOOM = 16;
/** Further out, a finger covers more than a few streets. */
const LEAST_ZOOM = 12;
const ZOOM_PER_TAP = 2;

const WORDS: MapWords = {
  title: words.nav.map,
  zoomIn: words.media.zoomIn,
  zoomOut: words.media.zoomOut,
  unavailable: new Mistake(words.addresses.noMap),
};

/** A server may keep its tiles for staff. */
const loadSite = (): Promise<Site> =>
  api()
    .getSite()
    .catch((error: unknown) => (hasStatus(error, 403) ? {} : Promise.reject(error)));

function addressPoints(): Area[] {
  return (addresses.value ?? []).flatMap(({ lat, lon }) =>
    lat === undefined || lon === undefined ? [] : { geometry: { type: "Point", coordinates: [lon, lat] } },
  );
}

/** The space's own outdoor places, with her addresses as dots. */
function TownMap({
  onMap,
  children,
}: {
  onMap: (map: MapLibreMap) => void;
  children?: ComponentChildren;
}): JSX.Element {
  const outdoors = useMemo(() => places.value?.filter(({ owner, level }) => !owner && !level) ?? [], [places.value]);
  const start = (map: MapLibreMap): void => {
    const dots = addressPoints().map(({ geometry }): Feature => ({ type: "Feature", geometry, properties: {} }));
    show(map, "people", dots);
    onMap(map);
  };
  return (
    <div class="town-map" dir="ltr">
      <BaseMap
        site={useLoad(loadSite)}
        words={WORDS}
        places={outdoors}
        nameOf={({ id }) => placeName(id)}
        onMap={start}
      />
      {children}
    </div>
  );
}

export function AlertMap({ id }: { id: string }): JSX.Element {
  const alert = useLoad(() => api().getPublication(id), id);
  return <Await of={alert}>{({ area }) => (area ? <AreaMap area={area} /> : <Empty>{words.map.none}</Empty>)}</Await>;
}

function AreaMap({ area }: { area: Area }): JSX.Element {
  const start = (map: MapLibreMap): void => {
    show(map, "draft", [drawn(area)]);
    fit(map, boxOf([area]));
  };
  return <TownMap onMap={start} />;
}

/** What the space is about, as far as anything shows it. */
function region(): Area[] {
  const shapes = places.value?.filter(({ owner }) => !owner).filter(hasShape) ?? [];
  const known = [...shapes, ...addressPoints()];
  return known.length > 0 ? known : (inForce.value?.flatMap(({ area }) => area ?? []) ?? []);
}

/** The pin stays in the middle, and the map moves under it, by touch or with the arrow keys. */
export function SpotPicker({ spot, onSpot }: { spot: Spot | undefined; onSpot: (spot: Spot) => void }): JSX.Element {
  const [map, setMap] = useState<MapLibreMap>();
  useEffect(() => {
    if (!map || spot) return;
    fit(map, boxOf(region()));
    map.setZoom(Math.min(map.getZoom(), STREET_ZOOM));
  }, [map]);
  useEffect(() => {
    if (!map || !spot) return;
    const { lat, lng } = map.getCenter();
    if (lat !== spot.lat || lng !== spot.lon) map.jumpTo({ center: [spot.lon, spot.lat], zoom: STREET_ZOOM });
  }, [map, spot]);
  useEffect(() => {
    if (!map) return undefined;
    // Only a move that she made has an `originalEvent`.
    const moved = map.on("moveend", ({ originalEvent }) => {
      const { lat, lng } = map.getCenter();
      if (originalEvent) onSpot({ lat, lon: lng, isVague: map.getZoom() < LEAST_ZOOM });
    });
    const tapped = map.on("click", ({ lngLat, originalEvent }: MapMouseEvent) => {
      const zoom = Math.max(map.getZoom(), Math.min(STREET_ZOOM, map.getZoom() + ZOOM_PER_TAP));
      map.jumpTo({ center: lngLat, zoom }, { originalEvent });
    });
    return () => {
      for (const listener of [moved, tapped]) listener.unsubscribe();
    };
  }, [map, onSpot]);
  return (
    <TownMap onMap={setMap}>
      {map && (
        <span class={spot ? "map-pin" : "map-pin unset"}>
          <Icon name="pin" />
        </span>
      )}
    </TownMap>
  );
}
