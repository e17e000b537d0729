// How an alert is described, in its card and before it is sent.

import type { JSX } from "preact";
import type { PublicationFields } from "waypost";
import { plain } from "../format";

const PLACES_NAMED = 8;

export function whereOf({ places, area, attrs }: PublicationFields, nameOf: (id: string) => string): string {
  if (places?.length) {
    const more = places.length - PLACES_NAMED;
    return `In ${plain(places.slice(0, PLACES_NAMED).map(nameOf))}${more > 0 ? ` and ${more} more` : ""}`;
  }
  if (!area) return "For everyone";
  return typeof attrs?.area_desc === "string" ? `In ${attrs.area_desc}` : "In an area";
}

export function AlertTags({ priority, drill }: Pick<PublicationFields, "priority" | "drill">): JSX.Element {
  return (
    <>
      {drill && <span class="tag drill">Drill</span>}
      {priority === "critical" && <span class="tag critical">Critical</span>}
      {priority === "high" && <span class="tag high">High</span>}
    </>
  );
}
