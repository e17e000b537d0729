// What an import would do.

import type { JSX } from "preact";
import type { ImportPlan } from "waypost";
import { Section } from "../../ui/screen";
import { counted, plain } from "../format";
import { countSteps } from "../importing/job";
import type { Matches } from "../importing/media";
import { type Column, Table } from "../table";
import { Faults } from "./import-faults";
import { MatchedFiles, tallyOf } from "./import-media";
import { Replaced } from "./import-replaced";

const SAMPLE_FIELDS = [
  "id",
  "title",
  "name",
  "artists",
  "attribution",
  "dated",
  "room",
  "kind",
  "parent",
  "level",
  "shape",
  "role",
  "groups",
  "external_id",
];

interface PreviewProps {
  plan: ImportPlan;
  matches: Matches | undefined;
  onBegin: () => void;
}

export function Preview({ plan, matches, onBegin }: PreviewProps): JSX.Element {
  const [calls, steps] = [plan.stages.flat(), countSteps(plan, matches)];
  const button = steps > 0 && (
    <button type="button" class="primary" onClick={onBegin}>
      Import
    </button>
  );
  const removals = calls.filter(({ method }) => method === "DELETE").length;
  const noun = "places" in plan.changes ? "place" : "work";
  const audiences = Object.entries(plan.visible_to).map(([who, count]) => `${who} (${counted(count, "place")})`);
  const facts = [
    `Read as ${plan.read_as}.`,
    plan.not_on_view > 0 && `${counted(plan.not_on_view, "work is", "works are")} not on view, and skipped.`,
    plan.unreadable_dates > 0 && `${counted(plan.unreadable_dates, "date")} could not be read as years.`,
    plan.left_over > 0 && `${counted(plan.left_over, `${noun} has`, `${noun}s have`)} left the file, and will stay.`,
    steps === 0 && "There is nothing to change.",
    steps === 0 && plan.held_back.length > 0 && "To import a room's works, switch it on above.",
  ];
  return (
    <>
      <Section title="Preview" action={button}>
        <p>{facts.filter(Boolean).join(" ")}</p>
        {removals > 0 && <p class="notice">This removes {counted(removals, noun)}.</p>}
        {audiences.length > 0 && <p class="notice">Visible to {audiences.join("; ")}.</p>}
        <Table
          label="Changes"
          rows={Object.entries({ ...plan.changes, ...(matches && { files: tallyOf(matches) }) })}
          columns={[
            ["Records", ([noun]) => noun],
            ["New", ([, tally]) => tally.created],
            ["Changed", ([, tally]) => tally.updated],
            ["The same", ([, tally]) => tally.unchanged],
          ]}
        />
      </Section>
      <Faults warnings={[...(matches?.warnings ?? []), ...plan.warnings]} failed={plan.failed} />
      {matches && <MatchedFiles matches={matches} />}
      <Replaced calls={calls} />
      {plan.sample.length > 0 && <Sample plan={plan} />}
    </>
  );
}

function Sample({ plan: { sample, columns, unused_columns, joined } }: { plan: ImportPlan }): JSX.Element {
  const present = SAMPLE_FIELDS.filter((name) => sample.some((row) => plain(row[name])));
  const sources = Object.entries(columns).map(([name, from]) => `${name} from “${from.join("”, “")}”`);
  const places = Object.entries(joined).map(([room, id]) => `“${room}” is ${id}`);
  return (
    <Section title="The first rows">
      <Table
        label="The first rows"
        rows={sample}
        columns={present.map((name): Column<ImportPlan["sample"][0]> => [name, (row) => plain(row[name])])}
      />
      {sources.length > 0 && <p class="meta">Read: {sources.join("; ")}.</p>}
      {places.length > 0 && <p class="meta">Found among the places: {places.join("; ")}.</p>}
      {unused_columns.length > 0 && <p class="meta">Not read: {plain(unused_columns)}.</p>}
    </Section>
  );
}
