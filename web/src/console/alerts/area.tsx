import type { MapLibreMap } from "maplibre-gl";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Area } from "waypost";
import { drawn } from "../../ui/map/geometry";
import { boxOf, fit, show } from "../../ui/map/view";
import { MapView } from "../map/view";
import { isOnLevel, usePlaces } from "../places";

export function AreaMap({ area }: { area: Area }): JSX.Element {
  const { value: places } = usePlaces();
  const shown = useMemo(() => places?.filter((place) => isOnLevel(place, 0)) ?? [], [places]);
  const start = (map: MapLibreMap): void => {
    show(map, "draft", [drawn(area)]);
    fit(map, boxOf([area]));
  };
  return <MapView places={shown} onMap={start} />;
}
