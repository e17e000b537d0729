import type { MapLibreMap } from "maplibre-gl";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Form, Input } from "../../ui/forms";
import { href } from "../../ui/route";

const BUILDING_ZOOM = 18;
const COORDINATES = /^\s*(-?\d+(?:\.\d+)?)\s*[,\s]\s*(-?\d+(?:\.\d+)?)\s*$/;

/** While no place has a shape, the map may show nothing by which to find the site. */
export function GoTo({ map }: { map: MapLibreMap }): JSX.Element {
  const [typed, setTyped] = useState("");
  const go = async (): Promise<void> => {
    const [, lat = NaN, lon = NaN] = COORDINATES.exec(typed)?.map(Number) ?? [];
    if (!(Math.abs(lat) <= 90 && Math.abs(lon) <= 180)) throw new Error("type two numbers, such as 44.9585, -93.2741");
    map.jumpTo({ center: [lon, lat], zoom: BUILDING_ZOOM });
  };
  return (
    <div class="card stack go-to">
      <p>
        No place has a shape yet. Rooms and their codes work without one. For a map,{" "}
        <a href={href("import")}>import a floor plan</a>, or go to your site and draw.
      </p>
      <Form class="inline" submit="Go" onSubmit={go}>
        <Input label="Latitude, longitude" placeholder="44.9585, -93.2741" value={typed} onValue={setTyped} required />
      </Form>
    </div>
  );
}
