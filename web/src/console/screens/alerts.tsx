import type { JSX } from "preact";
import {
  type Area,
  type DeliveryReport,
  type Item,
  ifMissing,
  type Publication,
  type PublicationFields,
} from "waypost";
import { Confirm, Opener } from "../../ui/dialog";
import { useDraftState } from "../../ui/drafts";
import { Form, Select } from "../../ui/forms";
import { Icon } from "../../ui/icon";
import { useBeat, useLoad, usePages } from "../../ui/load";
import { Screen } from "../../ui/screen";
import { Await, List, Problem } from "../../ui/states";
import { counted, nameOfItem, plain, when } from "../format";
import { AreaPicker } from "../map/area-picker";
import { loadPlaces, usePlaceNames } from "../places";
import { type Fields, lines, useDraft } from "../records/draft";
import { Field } from "../records/fields";
import { PlacePicker } from "../records/place-picker";
import { PUBLICATION } from "../records/specs";
import { api, hasRank } from "../session";
import { Table } from "../table";

const ALERTS = "alerts/#";
const REFRESH_MS = 2000;

export function Alerts(): JSX.Element {
  const alerts = usePages((cursor) => api().queryItems({ topic: ALERTS, cursor, limit: 10 }));
  const { nameOf } = usePlaceNames();
  const create = (
    <Opener class="primary" title="New alert" label={[<Icon key="icon" name="plus" />, "New alert"]}>
      {(close) => <AlertForm onDone={() => [close(), alerts.reload()]} />}
    </Opener>
  );
  return (
    <Screen title="Alerts" actions={create}>
      <List of={alerts} empty="No alert is in force.">
        {(items) =>
          items.map((item) => <Alert key={item.id} item={item} nameOfPlace={nameOf} onChange={alerts.reload} />)
        }
      </List>
    </Screen>
  );
}

interface AlertProps {
  item: Item;
  nameOfPlace: (id: string) => string;
  onChange: () => void;
}

function Alert({ item, nameOfPlace, onChange }: AlertProps): JSX.Element {
  const [loaded, beat] = [useLoad(() => api().getPublication(item.id), item.id, item), useBeat(REFRESH_MS)];
  const [alert, notify] = [loaded.value, loaded.value?.track];
  const report = useLoad(async () => (notify ? api().getDeliveryReport(item.id) : null), [item.id, notify], beat);
  const facts = alert && [
    alert.places ? `In ${plain(alert.places.map(nameOfPlace))}` : alert.area ? "In an area" : "For everyone",
    `since ${when(alert.created_at)}`,
    alert.expires_at && `until ${when(alert.expires_at)}`,
  ];
  return (
    <article class="card stack" aria-label={nameOfItem(item)}>
      <div class="bar heading">
        <div>
          <h2>{nameOfItem(item)}</h2>
          <p class="meta">{facts?.filter(Boolean).join(", ")}</p>
        </div>
        {alert && (
          <div class="buttons">
            <Opener label="Change" title="Change the alert">
              {(close) => <AlertForm alert={alert} onDone={() => [close(), onChange()]} />}
            </Opener>
            <Confirm
              label="Call off"
              question="Call this alert off?"
              consequence="All who got it are told, wherever they are now."
              onConfirm={() => api().deletePublication(item.id, { notify }).catch(ifMissing).then(onChange)}
            />
          </div>
        )}
      </div>
      {item.text && <p class="prose">{item.text}</p>}
      <Problem error={loaded.error} retry={loaded.reload} />
      <Await of={report}>{(counts) => counts && <Deliveries {...counts} />}</Await>
    </article>
  );
}

function Deliveries({ notified, read, channels }: DeliveryReport): JSX.Element {
  return (
    <>
      <p>
        <strong>
          {counted(notified, "person", "people")} told, {read} read it.
        </strong>{" "}
        {!hasRank("service") && <span class="meta">This counts only those whom you may see.</span>}
      </p>
      {channels && (
        <Table
          label="Sends by channel"
          rows={Object.entries(channels)}
          columns={[
            ["Channel", ([type]) => type],
            ["Sent", ([, each]) => each.sent],
            ["Waiting", ([, each]) => each.waiting],
            ["Failed", ([, each]) => each.failed],
            ["Skipped", ([, each]) => each.skipped],
          ]}
        />
      )}
    </>
  );
}

/** Without a shared subscription, an alert would reach only those who had asked for alerts. */
async function subscribeEveryone(): Promise<void> {
  const shared = await api().listShared().all();
  if (!shared.some(({ id, topic }) => id === "alerts" || [topic].flat().includes(ALERTS))) {
    await api().putShared("alerts", { topic: ALERTS });
  }
}

function AlertForm({ alert, onDone }: { alert?: Publication; onDone: () => void }): JSX.Element {
  const draft = useDraft(PUBLICATION, alert ? { ...alert } : { topics: ["alerts"] });
  const [reach, setReach] = useDraftState(
    "reach",
    alert?.area ? "area" : alert && !alert.places ? "everyone" : "place",
  );
  const [area, setArea] = useDraftState<Area | undefined>("area", alert?.area);
  const places = useLoad(loadPlaces);
  const publish = async (fields: Fields, newId: string): Promise<void> => {
    if (reach === "area" && !area) throw new Error("draw the area first");
    const body = {
      ...(fields as PublicationFields),
      places: reach === "place" ? lines(draft.text("places")) : undefined,
      area: reach === "area" ? area : undefined,
    };
    await subscribeEveryone();
    await (alert
      ? api().patchPublication(alert.id, draft.patchTo(body), { notify: alert.track })
      : api().putPublication(newId, body));
    onDone();
  };
  const field = (name: string, isRequired = false): JSX.Element[] =>
    draft.specs
      .filter((spec) => spec.name === name)
      .map((spec) => (
        <Field
          key={name}
          draft={draft}
          spec={{ ...spec, isRequired, parts: spec.parts?.filter(({ kind }) => kind !== "files") }}
        />
      ));
  const hint =
    reach === "everyone"
      ? "It goes out once, to those who are users now."
      : "It reaches whoever is there, and whoever comes while it lasts.";
  return (
    <Form
      submit={alert ? "Save and tell them" : "Publish"}
      onSubmit={({ key }) => draft.save((fields) => publish(fields, key))}
    >
      {field("title", true)}
      {field("text")}
      <Select
        label="Send it to"
        hint={hint}
        value={reach}
        onValue={setReach}
        choices={[
          ["place", "A room or place"],
          ["area", "An area on the map"],
          // A broadcast goes out when it is first published, and at no other time.
          ...(alert?.area || alert?.places ? [] : [["everyone", "Everyone"] as const]),
        ]}
      />
      <Problem error={places.error} retry={places.reload} />
      {reach === "place" && (
        <PlacePicker
          label="Place"
          value={draft.text("places")}
          onValue={(ids) => draft.set("places", ids)}
          none="Choose…"
          required
        />
      )}
      {reach === "area" && places.value && <AreaPicker places={places.value} area={area} onArea={setArea} />}
      {field("expires_at")}
      {field("translations")}
    </Form>
  );
}
