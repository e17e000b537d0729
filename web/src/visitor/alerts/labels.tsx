// What is said about an alert beside its own words: how urgent it is, where it is for, and until when.

import type { JSX } from "preact";
import type { AlertInForce, Item } from "waypost";
import { Facts } from "../parts/items";
import { formatTime } from "../parts/time";
import { addresses } from "../state/alerts";
import { placeName } from "../state/whereabouts";
import { words } from "../words";

const say = words.alerts;
const PLACES_NAMED = 3;

export const titleOfAlert = (item: Item): string => item.title || words.inbox.alert;

export function addressName(id: string): string {
  const address = addresses.value?.find((each) => each.id === id);
  return address?.name || (address?.place ? placeName(address.place) : words.addresses.unnamed);
}

function whereOf({ item: { places = [], attrs }, applies, address, place, area }: AlertInForce): string | undefined {
  if (address) return say.forWhere({ where: addressName(address) });
  if (place) return say.forWhere({ where: placeName(place) });
  if (places.length > 0) {
    const more = places.length > PLACES_NAMED ? [words.here.andMore({ count: places.length - PLACES_NAMED })] : [];
    const named = places.slice(0, PLACES_NAMED).map(placeName);
    return [say.forWhere({ where: named }), ...more].join(" ");
  }
  if (!applies)
    return typeof attrs.area_desc === "string" ? say.forWhere({ where: attrs.area_desc }) : say.forElsewhere;
  return area && say.forPosition;
}

export function AlertFacts({ alert, hasLeft = false }: { alert: AlertInForce; hasLeft?: boolean }): JSX.Element {
  const { expires_at } = alert.item;
  const until = expires_at && say.until({ when: formatTime(expires_at) });
  return (
    <p class="facts-line clamped">
      <Facts of={[whereOf(alert), hasLeft ? say.notThere : undefined, until]} />
    </p>
  );
}

export function AlertTags({ item: { priority, drill } }: { item: Item }): JSX.Element {
  return (
    <>
      {drill && <span class="tag drill">{say.drill}</span>}
      {(priority === "critical" || priority === "high") && <span class={`tag ${priority}`}>{say[priority]}</span>}
    </>
  );
}
