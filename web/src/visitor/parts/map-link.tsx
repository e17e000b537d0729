import type { JSX } from "preact";
import { Icon } from "../../ui/icon";
import { href, type Route } from "../../ui/route";
import { shows } from "../state/offers";
import { placesById } from "../state/whereabouts";
import { words } from "../words";

/** It shows only if one of the rooms has a shape. */
export function MapLink({ rooms, params }: { rooms: string[]; params: Route["params"] }): JSX.Element | null {
  if (!shows("map") || !rooms.some((id) => placesById.value.get(id)?.geometry)) return null;
  return (
    <a class="button map-link" href={href("map", params)}>
      <Icon name="map" />
      {words.map.show}
    </a>
  );
}
