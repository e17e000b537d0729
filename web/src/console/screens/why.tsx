import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Explanation, type Item, ifMissing, type Verdict } from "waypost";
import { Form, Input, Select } from "../../ui/forms";
import { useLoad, useSettled } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Empty, Problem } from "../../ui/states";
import { nameOfItem, when } from "../format";
import { UserPicker } from "../records/user-picker";
import { api } from "../session";
import { Table } from "../table";

type Answered = Explanation & { user: string };

/** The one with this id, and the live ones with these words. */
async function candidates(search: string): Promise<Item[]> {
  const { items } = await api().queryItems({ q: search, limit: 50 });
  const named = search ? await api().getPublication(search).catch(ifMissing) : undefined;
  return named ? [named, ...items.filter(({ id }) => id !== named.id)] : items;
}

export function Why(params: { user?: string | undefined; publication?: string | undefined }): JSX.Element {
  const [user, setUser] = useState(params.user ?? "");
  const [typed, setTyped] = useState(params.publication ?? "");
  const [picked, setPicked] = useState("");
  const [answer, setAnswer] = useState<Answered>();
  const search = useSettled(typed.trim());
  const found = useLoad(() => candidates(search), search);
  const publication = (found.value?.find(({ id }) => id === picked) ?? found.value?.[0])?.id ?? "";
  const explain = async (): Promise<void> => {
    setAnswer(undefined);
    setAnswer({ ...(await api().explain({ user, publication })), user });
  };
  return (
    <Screen title="Why did they not get this?">
      <Form class="card stack narrow" submit="Explain" onSubmit={explain}>
        <UserPicker label="User" value={user} onValue={setUser} required />
        <div class="pair">
          <Input type="search" label="Find by id or words" value={typed} onValue={setTyped} />
          <Select
            label="Publication"
            value={publication}
            onValue={setPicked}
            required
            hint={found.value?.length === 0 && "None matches."}
            choices={found.value?.map((item) => [item.id, nameOfItem(item)]) ?? []}
          />
        </div>
        <Problem error={found.error} retry={found.reload} />
      </Form>
      <div aria-live="polite">{answer && <Answer {...answer} />}</div>
    </Screen>
  );
}

function titleOf({ user, received, reached, read }: Answered): string {
  if (received === undefined) return "As things stand now";
  if (!received) return `${user} has not had it`;
  if (read) return `${user} has read it`;
  return reached ? `It was sent to ${user}'s phone` : `It is in ${user}'s inbox, and has reached no phone`;
}

/** Being in the inbox does not mean that anyone was told. */
function Progress({ reached, read, channels = [] }: Explanation): JSX.Element {
  const step = (label: string, isDone: boolean | undefined): JSX.Element => (
    <li class={isDone ? "tag" : "tag bad"}>
      {label}: {isDone ? "yes" : "no"}
    </li>
  );
  return (
    <>
      <ul class="buttons" aria-label="How far it got">
        {step("In the inbox", true)}
        {step("Sent by a channel", reached)}
        {step("Read", read)}
      </ul>
      {channels.length === 0 ? (
        <p>No channel took it, so they see it only when they open the app.</p>
      ) : (
        <Table
          label="Channels"
          rows={channels}
          columns={[
            ["Channel", ({ id, type }) => (id ? `${id} (${type})` : type)],
            ["Outcome", ({ outcome }) => outcome.replaceAll("_", " ")],
            ["When", ({ at }) => when(at)],
          ]}
        />
      )}
    </>
  );
}

function Answer(answer: Answered): JSX.Element {
  const { user, received, subscriptions, ignored_fix } = answer;
  const why = ({ detail, part, values }: Verdict): JSX.Element => (
    <>
      {detail}
      {part && (
        <pre class="marked">
          <mark>{part}</mark> {values && JSON.stringify(values)}
        </pre>
      )}
    </>
  );
  return (
    <Section title={titleOf(answer)} action={<a href={href("map", { like: user })}>Walk the map as they would</a>}>
      {received && <Progress {...answer} />}
      {ignored_fix && <p>Their last fix was ignored: {ignored_fix.detail}.</p>}
      {subscriptions.length === 0 ? (
        <Empty>They have no content subscription, and no shared one is for them.</Empty>
      ) : (
        <Table<Verdict>
          label="Verdicts"
          rows={subscriptions}
          columns={[
            ["Subscription", ({ id }) => id],
            [
              "Verdict",
              ({ matches, reason }) => <span class={matches ? "tag" : "tag bad"}>{reason.replaceAll("_", " ")}</span>,
            ],
            ["Why", why],
          ]}
        />
      )}
    </Section>
  );
}
