// An import's bad rows and warnings.

import type { JSX } from "preact";
import type { BadRow } from "waypost";
import { Section } from "../../ui/screen";
import { counted, quoted } from "../format";
import { Table } from "../table";

const LINES_SHOWN = 200;
const WARNINGS_OPEN = 10;

export function Faults({ warnings, failed }: { warnings: string[]; failed: BadRow[] }): JSX.Element {
  const cut = (all: unknown[]): JSX.Element | false =>
    all.length > LINES_SHOWN && <p class="meta">These are the first {LINES_SHOWN}.</p>;
  return (
    <>
      {failed.length > 0 && (
        <Section title={counted(failed.length, "bad row")}>
          <Table
            label="Bad rows"
            rows={failed.slice(0, LINES_SHOWN)}
            columns={[
              ["Row", ({ row }) => row],
              ["Cause", ({ cause }) => quoted(cause)],
            ]}
          />
          {cut(failed)}
        </Section>
      )}
      {warnings.length > 0 && (
        <details open={warnings.length <= WARNINGS_OPEN}>
          <summary>{counted(warnings.length, "warning")}</summary>
          <ul class="rows">
            {warnings.slice(0, LINES_SHOWN).map((warning) => (
              <li key={warning}>{quoted(warning)}</li>
            ))}
          </ul>
          {cut(warnings)}
        </details>
      )}
    </>
  );
}
