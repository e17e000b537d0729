import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Publication } from "waypost";
import { Dialog, Opener } from "../../ui/dialog";
import { DraftScope, draftNamed } from "../../ui/drafts";
import { Icon } from "../../ui/icon";
import { useBeat, useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { Screen } from "../../ui/screen";
import { List } from "../../ui/states";
import { ImportCap } from "../alerts/cap-import";
import { AlertCard } from "../alerts/card";
import { Residents } from "../alerts/residents";
import { CallOff, ChangeAlert, NewAlert } from "../alerts/send";
import { isTroubled, Sources } from "../alerts/sources";
import { plain } from "../format";
import { usePlaceNames } from "../places";
import { api, session } from "../session";

const REFRESH_MS = 2000;
/** Past alerts change seldom. */
const PAST_REFRESH_BEATS = 10;

const PAGE = 10;
const MAX_LIMIT = 1000;

const VIEWS = [
  ["", "In force"],
  ["past", "Past"],
  ["sources", "Sources"],
  ["residents", "Residents' link"],
] as const;

export function Alerts({ view = "" }: { view?: string | undefined }): JSX.Element {
  const [beat, [changes, setChanges]] = [useBeat(REFRESH_MS), useState(0)];
  const refresh = (): void => setChanges((count) => count + 1);
  const sources = useLoad(() => api().listSources().all(), null, beat);
  const troubled = sources.value?.filter(isTroubled).map(({ id }) => id) ?? [];
  const actions = (
    <>
      <Opener title="Import a CAP file" label={[<Icon key="icon" name="upload" />, "Import CAP"]}>
        {(close) => <ImportCap onImported={refresh} onClose={close} />}
      </Opener>
      <Opener class="primary" title="New alert" label={[<Icon key="icon" name="plus" />, "New alert"]}>
        {(close) => <NewAlert onDone={() => [close(), refresh()]} />}
      </Opener>
    </>
  );
  const isPast = view === "past";
  const version = changes + (isPast ? Math.floor(beat / PAST_REFRESH_BEATS) : beat);
  return (
    <Screen title="Alerts" actions={actions}>
      <div class="buttons views">
        {VIEWS.map(([each, label]) => (
          <a key={each} href={href("alerts", { view: each })} aria-current={each === view ? "true" : undefined}>
            {label}
          </a>
        ))}
      </div>
      {troubled.length > 0 && view !== "sources" && (
        <p class="problem" role="status">
          <span>Alerts from {plain(troubled)} may not be getting through.</span>
          <a href={href("alerts", { view: "sources" })}>See why</a>
        </p>
      )}
      {view === "sources" ? (
        <Sources sources={sources} />
      ) : view === "residents" ? (
        <Residents />
      ) : (
        <AlertList isPast={isPast} version={version} onChange={refresh} />
      )}
    </Screen>
  );
}

/** One more than `count`, which shows whether there are more. */
function loadAlerts(isPast: boolean, count: number): Promise<Publication[]> {
  const limit = Math.min(count + 1, MAX_LIMIT);
  return api()
    .listPublications({ standing: true, ended: isPast, urgent_first: true, limit })
    .all(count + 1);
}

type Task = { title: "Change the alert" | "Call the alert off"; alert: Publication };

function AlertList({
  isPast,
  version,
  onChange,
}: {
  isPast: boolean;
  version: number;
  onChange: () => void;
}): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  const loaded = useLoad(() => loadAlerts(isPast, shown), isPast, `${version} ${shown}`);
  const more = (loaded.value?.length ?? 0) > shown ? async (): Promise<void> => setShown(shown + PAGE) : undefined;
  const alerts = { ...loaded, value: loaded.value?.slice(0, shown), more };
  const { nameOf } = usePlaceNames();
  // The dialog is not in the alert's card, which goes when someone else calls the alert off.
  const [task, setTask] = useState<Task>();
  const actionsFor = (alert: Publication): JSX.Element => (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => setTask({ title: "Change the alert", alert })}>
        Change
      </button>
      <button
        type="button"
        class="danger"
        aria-haspopup="dialog"
        onClick={() => setTask({ title: "Call the alert off", alert })}
      >
        Call off
      </button>
    </>
  );
  return (
    <>
      <List of={alerts} empty={isPast ? "No alert has ended yet." : "No alert is in force."}>
        {(all) =>
          all.map((alert) => (
            <AlertCard
              key={alert.id}
              alert={alert}
              isPast={isPast}
              nameOfPlace={nameOf}
              version={version}
              actions={!isPast && actionsFor(alert)}
            />
          ))
        }
      </List>
      {task && <TaskDialog task={task} onClose={() => [setTask(undefined), onChange()]} />}
    </>
  );
}

function TaskDialog({ task: { title, alert }, onClose }: { task: Task; onClose: () => void }): JSX.Element {
  const draft = JSON.stringify([session.value?.space, title, alert.id]);
  const done = (): void => {
    draftNamed(draft).clear();
    onClose();
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <DraftScope name={draft}>
        {title === "Change the alert" ? (
          <ChangeAlert id={alert.id} onDone={done} />
        ) : (
          <CallOff alert={alert} onDone={done} />
        )}
      </DraftScope>
    </Dialog>
  );
}
