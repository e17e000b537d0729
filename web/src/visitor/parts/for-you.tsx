import type { JSX } from "preact";
import { usePages } from "../../ui/load";
import { Section } from "../../ui/screen";
import { List } from "../../ui/states";
import { ART } from "../filters";
import { api } from "../state/session";
import { ratings } from "../state/tastes";
import { words } from "../words";
import { Items } from "./items";

const say = words.explore;

export function ForYou(): JSX.Element {
  const query = { limit: 10, topic: ART, variety: 0.2 };
  const picks = usePages(() => api().getRecommendations("me", query), null, ratings.value);
  return (
    <Section title={say.forYou}>
      <List of={picks} empty={say.noneForYou}>
        {(items) => <Items items={items} showsRooms />}
      </List>
    </Section>
  );
}
