// The values that an import would overwrite, and the records that it would remove.

import type { JSX } from "preact";
import type { PlannedCall } from "waypost";
import { Section } from "../../ui/screen";
import { plain } from "../format";
import { Table } from "../table";

const ROWS_SHOWN = 200;
const CHARS_SHOWN = 120;

type Fields = Record<string, unknown>;
type Replacement = [id: string, field: string, now: string, after: string];

function shown(value: unknown): string {
  const letters = Array.from(plain(value).slice(0, CHARS_SHOWN * 2 + 2));
  return letters.slice(0, CHARS_SHOWN).join("") + (letters.length > CHARS_SHOWN ? "…" : "") || "(nothing)";
}

function compared(id: string, old: Fields, patch: Fields | undefined): Replacement[] {
  return Object.entries(old).flatMap(([field, value]): Replacement[] => {
    const next = patch?.[field];
    if (field === "attrs") return compared(id, value as Fields, next as Fields | undefined);
    if (field === "geometry") return [[id, "shape", "Its shape", next ? "Another shape" : shown(next)]];
    return [[id, field, shown(value), shown(next)]];
  });
}

function replacements({ method, path, body, replaces = {} }: PlannedCall): Replacement[] {
  const id = (path[0] === "users" ? path[1] : path.at(-1)) ?? "";
  return method === "DELETE" ? [[id, "", "The whole record", "Removed"]] : compared(id, replaces, body);
}

export function Replaced({ calls }: { calls: PlannedCall[] }): JSX.Element | null {
  const losing = calls.filter(({ method, replaces }) => replaces || method === "DELETE");
  if (losing.length === 0) return null;
  return (
    <Section title="What would be replaced">
      <Table
        label="What would be replaced"
        rows={losing.slice(0, ROWS_SHOWN).flatMap(replacements)}
        columns={[
          ["Record", ([id]) => id],
          ["Field", ([, field]) => field],
          ["Now", ([, , now]) => now],
          ["After the import", ([, , , after]) => after],
        ]}
      />
      {losing.length > ROWS_SHOWN && (
        <p class="meta">
          These are the first {ROWS_SHOWN} of {losing.length} records.
        </p>
      )}
    </Section>
  );
}
