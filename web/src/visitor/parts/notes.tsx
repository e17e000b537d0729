import type { JSX } from "preact";
import { usePages } from "../../ui/load";
import { Section } from "../../ui/screen";
import { List } from "../../ui/states";
import { NOT_ART } from "../filters";
import { findItems } from "../queries";
import { version } from "../state/live";
import { words } from "../words";
import { Compose } from "./compose";
import { Items } from "./items";

const say = words.here;

export function Notes({ room }: { room: string }): JSX.Element {
  const notes = usePages(
    (cursor) => findItems({ filter: NOT_ART, at: { places: [room] } }, 5, cursor),
    room,
    version.value,
  );
  return (
    <Section title={say.notes} action={<Compose />}>
      <List of={notes} empty={say.noNotes}>
        {(items) => <Items items={items} />}
      </List>
    </Section>
  );
}
