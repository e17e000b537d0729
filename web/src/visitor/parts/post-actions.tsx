import type { JSX } from "preact";
import { ifMissing, type Publication } from "waypost";
import { Confirm } from "../../ui/dialog";
import { useLoad } from "../../ui/load";
import { replace } from "../../ui/route";
import { Await } from "../../ui/states";
import { version } from "../state/live";
import { api, myId } from "../state/session";
import { words } from "../words";
import { formatTime } from "./time";

const say = words.post;

/** What the visitor can do about a post. */
export function PostActions({ item }: { item: Publication }): JSX.Element | null {
  return item.source?.id === myId() ? <Mine item={item} /> : null;
}

function Mine({ item: { id, track, expires_at } }: { item: Publication }): JSX.Element {
  const report = useLoad(async () => (track ? api().getDeliveryReport(id) : null), id, version.value);
  const remove = (): Promise<void> =>
    api()
      .deletePublication(id)
      .catch(ifMissing)
      .then(() => replace("here"));
  return (
    <div class="card bar">
      <div>
        <Await of={report}>{(counts) => counts && <p>{say.reach({ count: counts.notified, read: counts.read })}</p>}</Await>
        <p class="hint">{say.reachHint}</p>
        {expires_at && <p class="hint">{say.expires({ when: formatTime(expires_at) })}</p>}
      </div>
      <Confirm label={say.remove} question={say.removeQuestion} consequence={say.removeWarning} onConfirm={remove} />
    </div>
  );
}
