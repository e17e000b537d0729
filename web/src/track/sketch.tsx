// The vehicle and its destination with no streets, which needs no map library.

import type { JSX } from "preact";
import { Icon } from "../ui/icon";
import { words } from "../visitor/words";
import type { Point } from "./link";

const say = words.tracking;
const METRES_PER_DEGREE = 111_195;
/** How far from the middle a marker may be, in percent of the sketch. */
const REACH = 32;
/** The scale stops growing here, so that the markers meet as the vehicle arrives. */
const LEAST_SPAN_M = 400;

export interface Spots {
  vehicle: Point;
  destination: Point | undefined;
}

export function Pin({ of }: { of: keyof Spots }): JSX.Element {
  return (
    <span class={`pin ${of}`}>
      <Icon name={of === "vehicle" ? "van" : "pin"} />
      <span>{say[of]}</span>
    </span>
  );
}

export function Sketch({ vehicle, destination }: Spots): JSX.Element {
  if (!destination) {
    return (
      <p class="card bar">
        {say.vehicle} <bdi dir="ltr">{`${vehicle.lat.toFixed(5)}, ${vehicle.lon.toFixed(5)}`}</bdi>
      </p>
    );
  }
  const degreesEast = ((vehicle.lon - destination.lon + 540) % 360) - 180;
  const east = degreesEast * METRES_PER_DEGREE * Math.cos((destination.lat * Math.PI) / 180);
  const north = (vehicle.lat - destination.lat) * METRES_PER_DEGREE;
  const scale = REACH / Math.max(Math.abs(east), Math.abs(north), LEAST_SPAN_M);
  const [x, y] = [east * scale, -north * scale];
  const at = (side: number) => ({ left: `${50 + side * x}%`, top: `${50 + side * y}%` });
  return (
    <div class="sketch" role="img" aria-label={say.sketch}>
      <div>
        <svg viewBox="-50 -50 100 100" aria-hidden="true">
          <line x1={x} y1={y} x2={-x} y2={-y} />
        </svg>
        <div style={at(-1)}>
          <Pin of="destination" />
        </div>
        <div style={at(1)}>
          <Pin of="vehicle" />
        </div>
      </div>
    </div>
  );
}
