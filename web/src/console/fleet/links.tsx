// A vehicle's tracking links, for people who have no account.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ifMissing, type Link, type LinkFields } from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
import { useDraftState } from "../../ui/drafts";
import { Button, type Choice, Form, Input, Select } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { Section } from "../../ui/screen";
import { List } from "../../ui/states";
import type { Submission } from "../../ui/submission";
import { plain, when } from "../format";
import { usePlaceNames } from "../places";
import { PlacesPicker } from "../records/place-picker";
import { useRecords } from "../records/records";
import { api } from "../session";
import { Table } from "../table";

const HOUR_MS = 3_600_000;
const HOURS: Choice[] = [
  ["1", "An hour"],
  ["4", "4 hours"],
  ["24", "A day"],
  ["168", "A week"],
];
/** The choice of typed coordinates. No place's id can hold a control character. */
const POINT = "\u0001";

export function Links({ user }: { user: string }): JSX.Element {
  const [links, { nameOf }] = [useRecords((query) => api().listLinks(user, query)), usePlaceNames()];
  const revoke = ({ id, name }: Link): JSX.Element => (
    <Confirm
      label="Revoke"
      name={`Revoke ${name ?? id}`}
      question="Revoke this link?"
      consequence="Whoever has it stops seeing the vehicle."
      onConfirm={() => api().revokeLink(user, id).catch(ifMissing).then(links.reload)}
    />
  );
  const action = (
    <Opener class="primary" title="New link" label={[<Icon key="icon" name="plus" />, "New link"]}>
      {() => <NewLink user={user} onMade={links.reload} />}
    </Opener>
  );
  return (
    <Section title="Tracking links" action={action}>
      <List of={links} empty="No link is open. A link shows this vehicle on a map, to someone who has no account.">
        {(rows) => (
          <Table<Link>
            label="links"
            rows={rows}
            keyOf={({ id }) => id}
            actions={revoke}
            columns={[
              ["Heading", ({ id, name }) => name ?? <span class="meta">{id}</span>],
              ["Destination", ({ destination: to }) => (to?.place ? nameOf(to.place) : to && plain([to.lat, to.lon]))],
              ["Shown", ({ only_in }) => (only_in ? `In ${plain(only_in.map(nameOf))}` : "Anywhere")],
              ["Expires", ({ expires_at }) => when(expires_at)],
            ]}
          />
        )}
      </List>
    </Section>
  );
}

function parsePoint(text: string): { lat: number; lon: number } {
  const [, lat, lon] =
    /^\(?([-+]?\d+(?:\.\d+)?)(?:\s*[,;]\s*|\s+)([-+]?\d+\.\d+)\)?$/.exec(text.trim().replaceAll("−", "-")) ?? [];
  if (!lat || !lon) throw new Error("give the latitude and then the longitude, with decimal points: 51.5072, -0.1276");
  return { lat: Number(lat), lon: Number(lon) };
}

function NewLink({ user, onMade }: { user: string; onMade: () => void }): JSX.Element {
  const [[name, setName], [hours, setHours]] = [useDraftState("name", ""), useDraftState("hours", "24")];
  const [[place, setPlace], [point, setPoint]] = [useDraftState("place", ""), useDraftState("point", "")];
  const [onlyIn, setOnlyIn] = useDraftState<string[]>("only in", []);
  const [[url, setUrl], { choices }] = [useState<string>(), usePlaceNames()];
  const make = async (submission: Submission): Promise<void> => {
    const fields: LinkFields = {
      expires_at: new Date(Date.now() + Number(hours) * HOUR_MS).toISOString(),
      ...(name.trim() && { name: name.trim() }),
      ...(place && { destination: place === POINT ? parsePoint(point) : { place } }),
      ...(onlyIn.length > 0 && { only_in: onlyIn }),
    };
    const made = await submission.create(
      fields,
      (body, options) => api().makeLink(user, body, options),
      async ({ id }) => {
        await api().revokeLink(user, id);
        return api().makeLink(user, fields);
      },
    );
    setUrl(made.url);
    // The next link is for another customer, who must not see this one's address.
    for (const clear of [setName, setPlace, setPoint]) clear("");
    onMade();
  };
  if (url) return <MadeLink url={url} />;
  return (
    <Form submit="Make" onSubmit={make}>
      <Input
        label="Heading"
        hint="The page shows it, such as “Order 1042”. It never names the vehicle."
        value={name}
        onValue={setName}
      />
      <Select
        label="Destination"
        hint="The page shows it, and how far away the vehicle is."
        value={place}
        onValue={setPlace}
        choices={[["", "None"], [POINT, "Coordinates…"], ...choices]}
      />
      {place === POINT && (
        <Input label="Latitude, longitude" placeholder="51.5072, -0.1276" required value={point} onValue={setPoint} />
      )}
      <Select label="Works for" value={hours} onValue={setHours} choices={HOURS} />
      <PlacesPicker label="Show the vehicle only in" values={onlyIn} onValues={setOnlyIn} />
    </Form>
  );
}

function MadeLink({ url }: { url: string }): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  const copy = async (): Promise<void> => {
    if (!navigator.clipboard) throw new Error("copying needs HTTPS. Select the link, and copy it by hand");
    await navigator.clipboard.writeText(url);
    setCopied(true);
  };
  return (
    <div class="stack">
      <Input
        label="Link"
        hint="It is shown only this once. Anyone who has it sees the vehicle."
        value={url}
        onValue={() => {}}
        readOnly
      />
      <div class="buttons">
        <Button class="primary" onClick={copy}>
          Copy
        </Button>
        <a class="button" href={url} target="_blank" rel="noreferrer">
          Open
        </a>
        <span role="status">{isCopied && "Copied."}</span>
      </div>
    </div>
  );
}
