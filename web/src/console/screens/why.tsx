import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Explanation, type Item, ifMissing, type Verdict } from "waypost";
import { Form, Input, Select } from "../../ui/forms";
import { useLoad, useSettled } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen, Section } from "../../ui/screen";
import { Empty, Problem } from "../../ui/states";
import { nameOfItem } from "../format";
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

function Answer({ user, received, subscriptions, ignored_fix }: Answered): JSX.Element {
  const title =
    received === undefined ? "As things stand now" : received ? `${user} did get it` : `${user} has not had it`;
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
    <Section title={title} action={<a href={href("map", { like: user })}>Walk the map as they would</a>}>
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
