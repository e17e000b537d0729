// Who was told of an alert, by revision and by channel.

import type { JSX } from "preact";
import type { DeliveryReport, Publication } from "waypost";
import { Button } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Await } from "../../ui/states";
import { download } from "../download";
import { counted, when } from "../format";
import { api, hasRank } from "../session";
import { Table } from "../table";

type Row = NonNullable<DeliveryReport["revisions"]>[number];

function figure(count: number | undefined, { approximate }: Row): string {
  if (count === undefined) return "Too few to show";
  return `${approximate ? "About " : ""}${count.toLocaleString("en")}`;
}

function nameOfRevision({ revision, cancelled }: Row): string {
  return `${revision}: ${cancelled ? "all-clear" : revision === 1 ? "the alert" : "update"}`;
}

export function Figures({ alert, version }: { alert: Publication; version: unknown }): JSX.Element {
  const report = useLoad(() => api().getDeliveryReport(alert.id), alert.id, version);
  const save = async (): Promise<void> =>
    download(`${alert.id}-deliveries.csv`, await (await api().exportDeliveries(alert.id)).blob());
  return (
    <Await of={report}>
      {({ notified, read, channels = {}, revisions = [] }) => (
        <>
          {hasRank("service") && (
            <div class="bar heading">
              <strong>
                {counted(notified, "person", "people")} told, {read.toLocaleString("en")} read it.
              </strong>
              <Button class="quiet" onClick={save}>
                Save who got it as CSV
              </Button>
            </div>
          )}
          <Table<Row>
            label="Figures by revision"
            rows={revisions}
            columns={[
              ["Revision", (row) => nameOfRevision(row)],
              ["Made", (row) => when(row.revised_at)],
              ["In the inbox", (row) => figure(row.notified, row)],
              ["Sent by a channel", (row) => figure(row.sent, row)],
              ["Read", (row) => figure(row.read, row)],
            ]}
          />
          {hasRank("service") && Object.keys(channels).length > 0 && (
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
          {revisions.some((row) => row.approximate || row.notified === undefined) && (
            <p class="hint">Figures are rounded, and small ones are hidden, so that they locate no one.</p>
          )}
        </>
      )}
    </Await>
  );
}
