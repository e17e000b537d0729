import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Subscription } from "waypost";
import { Opener } from "../../ui/dialog";
import { Button, type Choice, Form, Input, Select, Toggle } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { List } from "../../ui/states";
import { Mistake } from "../errors";
import { describe, interest, switches } from "../interests";
import { YearFields, type Years } from "../parts/years";
import { allArtists, findTopics } from "../queries";
import { companions, groupName, groups, nameOf } from "../state/groups";
import { isSubscribed, setSubscribed, subscriptions } from "../state/tastes";
import { words } from "../words";

const say = words.interests;

interface AdderProps {
  add: (subscription: Subscription) => Promise<void>;
}

const ADDERS: [string, (props: AdderProps) => JSX.Element][] = [
  [say.artist, AddArtist],
  [say.period, AddPeriod],
  [say.topic, AddTopic],
  [say.arrival, AddArrival],
  [say.gathering, AddGathering],
];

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
                  <Button class="quiet" label={say.remove({ what: describe(each) })} onClick={() => setSubscribed(each, false)}>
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
          {ADDERS.map(([title, Adder]) => (
            <Opener key={title} title={title} label={[<Icon key="icon" name="plus" />, title]}>
              {(close) => <Adder add={(subscription) => setSubscribed(subscription, true).then(close)} />}
            </Opener>
          ))}
        </div>
      </Section>
      <Section title={say.also}>
        <div class="rows">
          {Object.values<Subscription>(switches).map((each) => (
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
  const [value, setValue] = useState(choices[0]?.[0] ?? "");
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
  const [years, setYears] = useState<Years>(["", ""]);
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
  const [topic, setTopic] = useState("");
  const known = useLoad(findTopics).value?.items.map((each) => each.topic);
  return (
    <Form submit={say.submit} onSubmit={() => add(interest.topic(topic.trim().replace(/^#/, "")))}>
      <Input label={say.topicField} value={topic} onValue={setTopic} suggestions={known} required />
    </Form>
  );
}

const NEEDS_GROUP = <a href={href("group")}>{say.needsGroup}</a>;

function AddArrival({ add }: AdderProps): JSX.Element {
  return (
    <List of={{ value: groups.value && companions(), error: groups.error, reload: groups.reload }} empty={NEEDS_GROUP}>
      {(ids) => (
        <Pick
          label={say.person}
          hint={say.needsSharing}
          choices={ids.map((id) => [id, nameOf(id)])}
          onPick={(id) => add(interest.arrival(id))}
        />
      )}
    </List>
  );
}

function AddGathering({ add }: AdderProps): JSX.Element {
  const [count, setCount] = useState("3");
  return (
    <List of={groups} empty={NEEDS_GROUP}>
      {(all) => (
        <Pick
          label={say.group}
          choices={all.map(({ id }) => [id, groupName(id)])}
          onPick={(id) => add(interest.gathering(id, Number(count)))}
        >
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
