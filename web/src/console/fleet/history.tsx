// Whether the space keeps location history, and the form that changes it.

import type { JSX } from "preact";
import type { Space } from "waypost";
import { Opener } from "../../ui/dialog";
import { useDraftState } from "../../ui/drafts";
import { Form, Input } from "../../ui/forms";
import { counted, duration } from "../format";
import { api } from "../session";

const DAY_S = 86_400;
const USUAL_DAYS = 30;

interface HistoryProps {
  space: Space;
  onChange: () => void;
}

export const period = (seconds: number): string =>
  seconds < DAY_S ? duration(seconds) : counted(seconds / DAY_S, "day");

export function HistorySetting({ space, onChange }: HistoryProps): JSX.Element {
  const seconds = space.track_retention_s;
  return (
    <div class={seconds ? "buttons hint" : "notice"}>
      <span>
        {seconds
          ? `History is kept for ${period(seconds)}.`
          : "History is off for this space, so tracks and timesheets are not kept."}
      </span>
      <Opener
        class={seconds ? "quiet" : undefined}
        label={seconds ? "Change" : "Turn on history"}
        name={seconds ? "Change how long history is kept" : undefined}
        title="Location history"
      >
        {(close) => <HistoryForm space={space} onChange={() => [close(), onChange()]} />}
      </Opener>
    </div>
  );
}

function HistoryForm({ space, onChange }: HistoryProps): JSX.Element {
  const [days, setDays] = useDraftState("days", String((space.track_retention_s ?? 0) / DAY_S || USUAL_DAYS));
  const seconds = Math.round(Number(days) * DAY_S);
  return (
    <Form submit="Save" onSubmit={() => api().patchSpace({ track_retention_s: seconds }).then(onChange)}>
      <p>
        The server keeps where every user of this space goes, from now on, and the app tells them so. A user's own
        setting overrides this one.
      </p>
      <Input
        label="Keep it for (days)"
        type="number"
        min={0}
        required
        value={days}
        onValue={setDays}
        hint="With 0, history is off."
      />
      {days !== "" && seconds < (space.track_retention_s ?? 0) && (
        <p class="notice">{seconds ? "Older history" : "All history"} will be deleted. That can't be undone.</p>
      )}
    </Form>
  );
}
