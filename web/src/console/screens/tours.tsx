import type { JSX } from "preact";
import type { Tour, TourFields } from "waypost";
import { href } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { plain } from "../format";
import { nameOfLanguage } from "../records/languages";
import { type Kind, NewButton, Records, useRecords } from "../records/records";
import { TOUR } from "../records/specs";
import { api } from "../session";

const TOURS: Kind = {
  noun: "tour",
  get: (id) => api().getTour(id),
  put: (id, fields: TourFields) => api().putTour(id, fields),
  patch: (id, patch) => api().patchTour(id, patch),
  remove: (id) => api().deleteTour(id),
  specs: TOUR,
  blank: { stops: [] },
  picksId: "always",
  consequence: "Its works stay. A printed stop number that no other tour has stops working.",
};

export function Tours(): JSX.Element {
  const tours = useRecords((query) => api().listTours(query));
  const codes = ({ id, title }: Tour): JSX.Element => (
    <a class="button" href={href("codes", { tour: id })} aria-label={`Print codes for ${title}`}>
      Print codes
    </a>
  );
  return (
    <Screen title="Tours" actions={<NewButton kind={TOURS} onChange={tours.reload} />}>
      <Records
        kind={TOURS}
        records={tours}
        nameOf={({ title }) => title}
        empty="No tour yet. A tour leads visitors from work to work, in your order."
        actions={codes}
        columns={[
          ["Tour", ({ title }) => title],
          ["Stops", ({ stops }) => stops.length],
          ["Translations", ({ translations = {} }) => plain(Object.keys(translations).map(nameOfLanguage))],
        ]}
      />
    </Screen>
  );
}
