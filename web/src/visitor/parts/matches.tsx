// What a room holds now of the visitor's interests.

import type { JSX } from "preact";
import type { Subscription } from "waypost";
import { useLoad } from "../../ui/load";
import { Section } from "../../ui/screen";
import { Problem } from "../../ui/states";
import { NOTES } from "../filters";
import { describe, topicsOf } from "../interests";
import { findItems } from "../queries";
import { version } from "../state/live";
import { api } from "../state/session";
import { subscriptions } from "../state/tastes";
import { formatNumber, words } from "../words";
import { Facts, Items } from "./items";

const MATCHES_SHOWN = 50;

/** The interest as a query in the room, and its answer. The inbox would not do: it tells what was there once. */
async function ask({ topic, filter, select }: Subscription, room: string): Promise<JSX.Element | false> {
  const search = { topic, filter, at: { places: [room] } };
  if (select?.as === "count") {
    const count = await api().queryCount({ ...search, of: select.of });
    return count > 0 && <p>{words.here.works({ count })}</p>;
  }
  if (select?.as === "values") {
    const values = await api().queryValues(search, select);
    return (
      values.length > 0 && (
        <p>
          <Facts of={values.map(({ value, count }) => `${value} (${formatNumber(count)})`)} />
        </p>
      )
    );
  }
  const { items, total } = await findItems(search, MATCHES_SHOWN);
  return (
    total > 0 && (
      <>
        <Items items={items} isGallery={items.length > 2} />
        {total > items.length && <p class="meta">{words.here.andMore({ count: total - items.length })}</p>}
      </>
    )
  );
}

export function Matches({ room }: { room: string }): JSX.Element {
  // Notes have a section of their own.
  const interests =
    subscriptions.value?.filter((each) => each.type === "content" && topicsOf(each).join() !== NOTES) ?? [];
  const answers = useLoad(
    () => Promise.all(interests.map(async (interest) => ({ interest, answer: await ask(interest, room) }))),
    [room, interests.map(({ id }) => id)],
    version.value,
  );
  const matches = answers.value?.filter(({ answer }) => answer) ?? [];
  if (matches.length === 0) return <Problem error={answers.error} retry={answers.reload} />;
  return (
    <Section title={words.here.matches}>
      {matches.map(({ interest, answer }) => (
        <div key={interest.id} class="match">
          <h3>{describe(interest)}</h3>
          {answer}
        </div>
      ))}
    </Section>
  );
}
