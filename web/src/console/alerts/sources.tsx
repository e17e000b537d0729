// The CAP feeds and MQTT topics that the server reads, and their health.

import type { JSX } from "preact";
import { ifMissing, type PolledSource } from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
import { useDraftState } from "../../ui/drafts";
import { Form, Input } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import type { Loaded } from "../../ui/load";
import { Section } from "../../ui/screen";
import { List } from "../../ui/states";
import { counted, duration, quoted, when } from "../format";
import { api } from "../session";
import { Table } from "../table";
import { subscribeEveryone } from "./everyone";

const STATUS = {
  waiting: ["Not read yet", "tag plain"],
  ok: ["Working", "tag"],
  failing: ["Failing", "tag bad"],
  stale: ["Stale", "tag critical"],
} as const;

export const isTroubled = ({ health }: PolledSource): boolean => ["failing", "stale"].includes(health.status);

export function Sources({ sources }: { sources: Loaded<PolledSource[]> }): JSX.Element {
  const add = (
    <Opener title="New source" label={[<Icon key="icon" name="plus" />, "New source"]}>
      {(close) => <SourceForm taken={sources.value} onDone={() => [close(), sources.reload()]} />}
    </Opener>
  );
  return (
    <Section title="Sources" action={add}>
      <List of={sources} empty="No source yet. Add an agency's CAP feed, and its alerts go out by themselves.">
        {(all) => all.map((source) => <SourceCard key={source.id} source={source} onChange={sources.reload} />)}
      </List>
    </Section>
  );
}

function SourceCard({ source, onChange }: { source: PolledSource; onChange: () => void }): JSX.Element {
  const { id, url, topic, every_s, health } = source;
  const [status, look] = STATUS[health.status];
  const facts = [
    url && every_s && `Read every ${duration(every_s)}`,
    health.succeeded_at && `last read ${when(health.succeeded_at)}`,
    health.succeeded_at && counted(health.entries, "entry", "entries"),
    health.dropped && `${health.dropped} dropped`,
  ];
  return (
    <article class="card stack" aria-label={id}>
      <div class="bar heading">
        <div class="alert-heading">
          <div class="buttons">
            <span class={look}>{status}</span>
            <h3>{id}</h3>
          </div>
          <p class="meta url">{url ?? topic}</p>
        </div>
        <div class="buttons">
          {url && (
            <Opener label="Edit" name={`Edit ${id}`} title={`Edit ${id}`}>
              {(close) => <SourceForm source={source} onDone={() => [close(), onChange()]} />}
            </Opener>
          )}
          <Confirm
            label="Delete"
            name={`Delete ${id}`}
            question={`Delete ${id}?`}
            consequence={`No more ${url ? "alerts, updates or all-clears" : "positions"} come from it.`}
            onConfirm={() => api().deleteSource(id).catch(ifMissing).then(onChange)}
          />
        </div>
      </div>
      <p>{facts.filter(Boolean).join(", ")}</p>
      {health.error && (
        <p class="problem">
          {health.failing_since && `Failing since ${when(health.failing_since)}: `}
          {quoted(health.error)}
        </p>
      )}
      {health.refused.length > 0 && (
        <details>
          <summary class="danger">{counted(health.refused.length, "entry", "entries")} could not be used</summary>
          <Table
            label="Refused entries"
            rows={health.refused}
            columns={[
              ["Entry", (entry) => entry.url ?? entry.topic],
              ["Cause", ({ cause }) => quoted(cause)],
            ]}
          />
        </details>
      )}
    </article>
  );
}

interface FormProps {
  source?: PolledSource;
  taken?: PolledSource[] | undefined;
  onDone: () => void;
}

function SourceForm({ source, taken = [], onDone }: FormProps): JSX.Element {
  const [id, setId] = useDraftState("id", source?.id ?? "");
  const [url, setUrl] = useDraftState("url", source?.url ?? "");
  const [every, setEvery] = useDraftState("every", String(source?.every_s ?? ""));
  const [stale, setStale] = useDraftState("stale", String(source?.stale_after_s ?? ""));
  const save = async (): Promise<void> => {
    if (taken.some((each) => each.id === id.trim() && each.url !== url.trim())) throw new Error("that name is taken");
    const [every_s, stale_after_s] = [every, stale].map((text) => (text ? Number(text) : undefined));
    await subscribeEveryone();
    await api().putSource(id.trim(), { type: "cap", url: url.trim(), every_s, stale_after_s });
    onDone();
  };
  return (
    <Form submit="Save" onSubmit={save}>
      <Input label="Name" value={id} onValue={setId} readOnly={!!source} required />
      <Input
        label="Feed's URL"
        hint="An Atom or RSS index of CAP messages. Its alerts go out with no review."
        value={url}
        onValue={setUrl}
        required
      />
      <div class="pair">
        <Input type="number" min={1} label="Read it every (s)" placeholder="60" value={every} onValue={setEvery} />
        <Input
          type="number"
          min={1}
          label="Stale after (s)"
          hint="By default, three reads"
          value={stale}
          onValue={setStale}
        />
      </div>
    </Form>
  );
}
