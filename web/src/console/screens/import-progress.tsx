// How far the import is: in full on its own screen, and in a corner of every other.

import type { JSX } from "preact";
import { href, route } from "../../ui/route";
import { Section } from "../../ui/screen";
import { Problem } from "../../ui/states";
import { counted } from "../format";
import { forgetEndedJob, type Job, job } from "../importing/job";
import { Faults } from "./import-faults";
import "./import.css";

function Bar({ job: { fileName, done, total, changes, files, isSaving } }: { job: Job }): JSX.Element {
  const count = `${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  const uploaded = files > 0 ? `, and ${counted(files, "file")} uploaded` : "";
  const ended =
    done === total
      ? `Done: ${counted(changes, "change")} made${uploaded}.`
      : `Stopped after ${count}. Import the file again to finish.`;
  return (
    <>
      <progress aria-label="Import" value={done} max={total} />
      <div class="bar">
        <p role="status">{isSaving ? `Saving ${fileName}…` : ended}</p>
        {isSaving && <span class="meta">{count}</span>}
      </div>
    </>
  );
}

export function Progress({ job }: { job: Job }): JSX.Element {
  const stop = job.isSaving && (
    <button type="button" onClick={job.stop}>
      Stop
    </button>
  );
  return (
    <>
      <Section title="Progress" action={stop}>
        <div class="card stack">
          <Bar job={job} />
          {job.isSaving && <p class="meta">You can use the other screens meanwhile. Keep this tab open.</p>}
          {!job.isSaving && job.done === job.total && job.isCollection && (
            <p>
              <a href={href("works")}>See the works</a> · <a href={href("codes")}>Print the rooms' QR codes</a>
            </p>
          )}
        </div>
        <Problem error={job.error} />
      </Section>
      <Faults warnings={job.warnings} failed={job.failed} />
    </>
  );
}

export function ImportStatus(): JSX.Element | null {
  const [current, { screen }] = [job.value, route.value];
  if (!current || screen === "import") return null;
  const faults = current.failed.length + current.warnings.length;
  return (
    <aside class="import-status card stack" aria-label="Import">
      <Bar job={current} />
      <div class="bar">
        <a href={href("import")}>{faults > 0 ? `See ${counted(faults, "problem")}` : "See the import"}</a>
        {!current.isSaving && (
          <button type="button" onClick={forgetEndedJob}>
            Close
          </button>
        )}
      </div>
    </aside>
  );
}
