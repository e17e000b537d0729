import type { ComponentChildren, JSX } from "preact";
import type { Subscription } from "waypost";
import { Opener } from "../../ui/dialog";
import { useDraftState } from "../../ui/drafts";
import { Button, type Choice, Form, Input, Select, Toggle } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { List } from "../../ui/states";
import { Mistake } from "../errors";
import { describe, interest, switches } from "../interests";
import { YearFields, type Years } from "../parts/years";
import { allArtists } from "../queries";
import { companions, groupName, groups, nameOf } from "../state/groups";
import { offers } from "../state/offers";
import { isSubscribed, setSubscribed, subscriptions } from "../state/tastes";
import { placeName, places } from "../state/whereabouts";
import { knownTopics, spellingsOf, topicsIn } from "../topics";
import { words } from "../words";

const say = words.interests;

interface AdderProps {
  add: (...added: Subscription[]) => Promise<void>;
}

/** Each with what the space must have for it to make sense. */
const ADDERS: [string, (props: AdderProps) => JSX.Element, Parameters<typeof offers>[0]][] = [
  [say.artist, AddArtist, "works"],
  [say.period, AddPeriod, "works"],
  [say.topic, AddTopic, "posts"],
  [say.arrival, AddArrival, "rooms"],
  [say.gathering, AddGathering, "rooms"],
];

async function subscribeTo(added: Subscription[]): Promise<void> {
  for (const each of added) await setSubscribed(each, true);
}

export function Interests(): JSX.Element {
  const value = subscriptions.value?.filter(({ id }) => !Object.hasOwn(switches, id));
  return (
    <Screen title={say.title}>
      <Section title={say.mine}>
        <List of={{ value, error: subscriptions.error, reload: subscriptions.reload }} empty={say.none}>
          {(all) => (
            <ul class="rows">
              {all.map((each) => (
                <li key={each.id} class="bar slim">
                  <span>{describe(each)}</span>
                  <Button
                    class="quiet"
                    label={say.remove({ what: describe(each) })}
                    onClick={() => setSubscribed(each, false)}
                  >
                    <Icon name="close" />
                  </Button>
                </li>
              ))}
            </ul>
          )}
        </List>
      </Section>
      <Section title={say.add}>
        <div class="buttons">
          {ADDERS.filter(([, , needed]) => offers(needed)).map(([title, Adder]) => (
            <Opener key={title} title={title} label={[<Icon key="icon" name="plus" />, title]}>
              {(close) => <Adder add={(...added) => subscribeTo(added).then(close)} />}
            </Opener>
          ))}
        </div>
      </Section>
      <Section title={say.also}>
        <div class="rows">
          {Object.values<Subscription>(switches)
            .filter((each) => each === switches.notes || offers("works") || isSubscribed(each))
            .map((each) => (
              <Toggle
                key={each.id}
                label={describe(each)}
                isOn={isSubscribed(each)}
                onToggle={(isOn) => setSubscribed(each, isOn)}
              />
            ))}
        </div>
      </Section>
    </Screen>
  );
}

interface PickProps {
  label: string;
  choices: Choice[];
  hint?: string;
  onPick: (value: string) => Promise<void>;
  children?: ComponentChildren;
}

function Pick({ label, choices, hint, onPick, children }: PickProps): JSX.Element {
  const [value, setValue] = useDraftState(label, choices[0]?.[0] ?? "");
  return (
    <Form submit={say.submit} onSubmit={() => onPick(value)}>
      <Select label={label} hint={hint} value={value} onValue={setValue} choices={choices} />
      {children}
    </Form>
  );
}

function AddArtist({ add }: AdderProps): JSX.Element {
  return (
    <List of={useLoad(allArtists)} empty={words.here.noArtists}>
      {(names) => (
        <Pick
          label={words.choose.artist}
          choices={names.map((name) => [name, name])}
          onPick={(name) => add(interest.artist(name))}
        />
      )}
    </List>
  );
}

function AddPeriod({ add }: AdderProps): JSX.Element {
  const [years, setYears] = useDraftState<Years>("years", ["", ""]);
  const [from, to] = [Number(years[0]), Number(years[1])];
  return (
    <Form
      submit={say.submit}
      onSubmit={() => (from > to ? Promise.reject(new Mistake(say.backwards)) : add(interest.period(from, to)))}
    >
      <YearFields years={years} onYears={setYears} required />
    </Form>
  );
}

function AddTopic({ add }: AdderProps): JSX.Element {
  const [topic, setTopic] = useDraftState("topic", "");
  const known = useLoad(knownTopics).value?.map((each) => each.topic);
  const follow = async (): Promise<void> => {
    const typed = topicsIn(topic);
    if (typed.length === 0) throw new Mistake(words.compose.needsTopic);
    await add(...(await Promise.all(typed.map(async (each) => interest.topic(each, await spellingsOf(each))))));
  };
  return (
    <Form submit={say.submit} onSubmit={follow}>
      <Input label={say.topicField} value={topic} onValue={setTopic} suggestions={known} required />
    </Form>
  );
}

const NEEDS_GROUP = <a href={href("group")}>{say.needsGroup}</a>;

function PlaceField({ value, onValue }: { value: string; onValue: (place: string) => void }): JSX.Element {
  const { compare } = new Intl.Collator(words.locale, { numeric: true });
  const named = (places.value ?? []).map(({ id }): Choice => [id, placeName(id)]);
  const choices: Choice[] = [["", say.anywhere], ...named.sort(([, one], [, other]) => compare(one, other))];
  return <Select label={say.where} value={value} onValue={onValue} choices={choices} />;
}

function AddArrival({ add }: AdderProps): JSX.Element {
  const [place, setPlace] = useDraftState("place", "");
  return (
    <List of={{ value: groups.value && companions(), error: groups.error, reload: groups.reload }} empty={NEEDS_GROUP}>
      {(ids) => (
        <Pick
          label={say.person}
          hint={say.needsSharing}
          choices={ids.map((id) => [id, nameOf(id)])}
          onPick={(id) => add(interest.arrival(id, place))}
        >
          <PlaceField value={place} onValue={setPlace} />
        </Pick>
      )}
    </List>
  );
}

function AddGathering({ add }: AdderProps): JSX.Element {
  const [count, setCount] = useDraftState("count", "3");
  const [place, setPlace] = useDraftState("place", "");
  return (
    <List of={groups} empty={NEEDS_GROUP}>
      {(all) => (
        <Pick
          label={say.group}
          choices={all.map(({ id }) => [id, groupName(id)])}
          onPick={(id) => add(interest.gathering(id, Number(count), place))}
        >
          <PlaceField value={place} onValue={setPlace} />
          <Input
            type="number"
            min={2}
            step={1}
            label={say.atLeast}
            hint={say.needsSharing}
            value={count}
            onValue={setCount}
            required
          />
        </Pick>
      )}
    </List>
  );
}
