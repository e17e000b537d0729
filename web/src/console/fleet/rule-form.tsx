// The form of one of the four usual rules: what it looks for, in which vehicles, and who is told.

import type { JSX } from "preact";
import { ifMissing, type Subscription, type SubscriptionFields } from "waypost";
import { useDraftState } from "../../ui/drafts";
import { type Choice, Form, Input, Select, Toggle } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Problem } from "../../ui/states";
import { plain } from "../format";
import { kindsOf, usePlaces } from "../places";
import { PlacePicker } from "../records/place-picker";
import { useFreeIdCheck } from "../records/records";
import { api } from "../session";
import { choicesOf, type Fleet, nameOfUser } from "./fleet";
import { DAYS, fieldsOf, nameOfDay, type Rule } from "./rule";
import { chooseUnit, SPEED_UNITS, type Unit } from "./units";

/** A state subscription, and the service whose it is. */
export interface StoredRule {
  owner: string;
  subscription: Subscription;
}

/** The choice that keeps a rule's own list of vehicles. No group's id can hold a control character. */
const LISTED = "\u0001";

interface RuleFormProps {
  fleet: Fleet;
  initial: Rule;
  stored?: StoredRule;
  onSaved: () => void;
}

export function RuleForm({ fleet, initial, stored, onSaved }: RuleFormProps): JSX.Element {
  const old = stored?.subscription;
  const [rule, setRule] = useDraftState("rule", initial);
  const [name, setName] = useDraftState("name", old?.id ?? initial.kind);
  const [group, setGroup] = useDraftState("group", old?.who?.users ? LISTED : (old?.who?.group ?? ""));
  const [owner, setOwner] = useDraftState("owner", stored?.owner ?? fleet.recipients[0]?.id ?? "");
  const [newOwner, setNewOwner] = useDraftState("new owner", "dispatch");
  const [channels, setChannels] = useDraftState("channels", old?.channels ?? []);
  const [tellsEnd, setTellsEnd] = useDraftState("tells end", old?.on?.includes("ended") ?? true);
  const [id, recipient] = [name.trim(), owner || newOwner.trim()];
  const ensureFree = useFreeIdCheck(() => api().getSubscription(recipient, id));

  const save = async (): Promise<void> => {
    const isMoved = stored?.owner !== recipient || old?.id !== id;
    const {
      id: _id,
      dropped: _dropped,
      paused: _paused,
      ...kept
    }: Partial<Subscription> = old ?? { include: ["fix", "context"] };
    const onlyEnds = old?.on && !old.on.includes("began");
    const fields: SubscriptionFields = {
      ...kept,
      ...fieldsOf(rule, old),
      type: "state",
      who: group === LISTED ? old?.who : group ? { group } : undefined,
      on: tellsEnd ? (onlyEnds ? ["ended"] : ["began", "ended"]) : ["began"],
      channels: channels.length > 0 ? channels : undefined,
    };
    if (!owner) await ensureService(recipient);
    if (isMoved) await ensureFree(`${recipient}/${id}`);
    await api().putSubscription(recipient, id, fields);
    if (stored && isMoved) await api().deleteSubscription(stored.owner, stored.subscription.id).catch(ifMissing);
    if (rule.kind === "speeding") chooseUnit(rule.unit);
    onSaved();
  };

  const listed: Choice[] = old?.who?.users ? [[LISTED, plain(old.who.users.map(fleet.nameOf))]] : [];
  return (
    <Form submit="Save" onSubmit={save}>
      <Condition
        rule={rule}
        onChange={(change) => setRule({ ...rule, ...change })}
        zone={old?.schedule?.timezone ?? fleet.recipients.find((user) => user.id === owner)?.timezone}
      />
      <div class="pair">
        <Select
          label="Vehicles"
          value={group}
          onValue={setGroup}
          choices={[...choicesOf("All", fleet.groups, old?.who?.group ?? ""), ...listed]}
        />
        <Input label="Name" value={name} onValue={setName} required hint="Notifications show it." />
      </div>
      <Select
        label="Who is told"
        value={owner}
        onValue={(next) => [setOwner(next), setChannels([])]}
        choices={[...fleet.recipients.map((user): Choice => [user.id, nameOfUser(user)]), ["", "A new recipient…"]]}
      />
      {owner ? (
        <ChannelChoice owner={owner} chosen={channels} onChosen={setChannels} />
      ) : (
        <Input
          label="The new recipient's id"
          value={newOwner}
          onValue={setNewOwner}
          required
          hint="It becomes a service user. After saving, give it a channel such as email or a webhook."
        />
      )}
      <Toggle label="Also tell them when it ends" isOn={tellsEnd} onToggle={setTellsEnd} />
    </Form>
  );
}

/** A PUT would turn a user who has this id into a service, which may read everything. */
async function ensureService(id: string): Promise<void> {
  const user = await api().getUser(id).catch(ifMissing);
  if (!user) await api().putUser(id, { role: "service" });
  else if (user.role !== "service") throw new Error(`“${id}” is taken by a user who is not a service`);
}

interface TicksProps<T> {
  label: string;
  choices: [value: T, label: string][];
  chosen: T[];
  onChosen: (chosen: T[]) => void;
}

function Ticks<T extends string>({ label, choices, chosen, onChosen }: TicksProps<T>): JSX.Element {
  const toggle = (value: T): void =>
    onChosen(choices.map(([each]) => each).filter((each) => chosen.includes(each) !== (each === value)));
  return (
    <fieldset class="ticks">
      <legend>{label}</legend>
      <div class="buttons">
        {choices.map(([value, text]) => (
          <button key={value} type="button" aria-pressed={chosen.includes(value)} onClick={() => toggle(value)}>
            {text}
          </button>
        ))}
      </div>
    </fieldset>
  );
}

function ChannelChoice({
  owner,
  ...props
}: { owner: string } & Pick<TicksProps<string>, "chosen" | "onChosen">): JSX.Element {
  const { value: channels, error, reload } = useLoad(() => api().listChannels(owner).all(), owner);
  if (!channels) return <Problem error={error} retry={reload} />;
  if (channels.length === 0) return <p class="hint">They have no channel yet, so notifications wait in their inbox.</p>;
  const usual = channels.filter((channel) => channel.default).map(({ id }) => id);
  return (
    <div>
      <Ticks {...props} label="By these channels" choices={channels.map(({ id, type }) => [id, `${id} (${type})`])} />
      <p class="hint">With none chosen: {usual.length > 0 ? plain(usual) : "only their inbox"}.</p>
    </div>
  );
}

interface ConditionProps {
  rule: Rule;
  onChange: (change: Partial<Rule>) => void;
  /** The time zone of the rule or its recipient, which overrides the space's. */
  zone: string | undefined;
}

function Condition({ rule, onChange, zone }: ConditionProps): JSX.Element {
  const [places, space] = [usePlaces(), useLoad(() => api().getSpace())];
  const bind = (name: Exclude<keyof Rule, "kind" | "unit" | "days">) => ({
    value: rule[name],
    onValue: (value: string) => onChange({ [name]: value }),
  });
  const amount = { type: "number", min: 0, required: true } as const;
  switch (rule.kind) {
    case "speeding":
      return (
        <>
          <div class="pair">
            <Input label="Faster than" {...amount} {...bind("speed")} />
            <Select
              label="Unit"
              value={rule.unit}
              onValue={(unit) => onChange({ unit: unit as Unit })}
              choices={Object.entries(SPEED_UNITS)}
            />
          </div>
          <Input
            label="For at least (seconds)"
            {...amount}
            {...bind("seconds")}
            hint="It goes by the speed that the vehicle reports."
          />
        </>
      );
    case "idling":
      return (
        <>
          <Input
            label="Still for more than (minutes)"
            {...amount}
            {...bind("minutes")}
            hint="Still means that it stays within 100 m."
          />
          <Select
            label="Except in places of kind"
            {...bind("exceptKind")}
            choices={choicesOf("No exception", kindsOf(places.value), rule.exceptKind)}
          />
        </>
      );
    case "silence":
      return <Input label="No report for more than (minutes)" {...amount} {...bind("minutes")} />;
    case "late":
      return (
        <>
          <PlacePicker label="Not at" none="Choose a place…" required {...bind("place")} />
          <div class="pair">
            <Input
              label="By"
              type="time"
              required
              {...bind("from")}
              hint={`In the time zone ${zone ?? space.value?.timezone ?? "of the space"}`}
            />
            <Input
              label="Keep watching until"
              type="time"
              required
              {...bind("to")}
              hint="Leaving before then counts too."
            />
          </div>
          <Ticks
            label="On"
            choices={DAYS.map((day) => [day, nameOfDay(day)])}
            chosen={rule.days}
            onChosen={(days) => onChange({ days })}
          />
        </>
      );
  }
}
