import type { JSX } from "preact";
import { ifMissing, type Publication } from "waypost";
import { Confirm } from "../../ui/dialog";
import { useLoad } from "../../ui/load";
import { replace } from "../../ui/route";
import { Await } from "../../ui/states";
import { isUnder } from "../filters";
import { refresh, version } from "../state/live";
import { hasExpired, isMine } from "../state/posts";
import { api, myId } from "../state/session";
import { words } from "../words";
import { EditPost } from "./compose";
import { isWork } from "./items";
import { Block, Report } from "./moderation";
import { PostTags } from "./post-tags";
import { formatTime } from "./time";

const say = words.post;
const MAX_COMMENTS_COUNTED = 1000;

/** What the visitor can do about a post: manage her own, or report another's. */
export function PostActions({ item }: { item: Publication }): JSX.Element | null {
  if (isWork(item)) return null;
  if (isMine(item)) return <Mine item={item} />;
  if (item.topics.some((topic) => isUnder(topic, "alerts"))) return null;
  return (
    <div class="buttons minor-actions">
      <Report publication={item.id} />
      {item.source && <Block user={item.source.id} onBlocked={leave} />}
    </div>
  );
}

function leave(): void {
  if (history.length > 1) history.back();
  else replace("here");
}

/** The delivery report leaves out readers whose location is hidden from the author. One who comments has read it. */
async function reachOf({ id, track }: Publication): Promise<{ count: number; read: number }> {
  const [report, comments] = await Promise.all([
    track ? api().getDeliveryReport(id) : undefined,
    api().listComments(id, { limit: MAX_COMMENTS_COUNTED }).all(MAX_COMMENTS_COUNTED),
  ]);
  const commenters = new Set(comments.map(({ user }) => user).filter((user) => user !== myId()));
  const read = Math.max(report?.read ?? 0, commenters.size);
  return { count: Math.max(report?.notified ?? 0, read), read };
}

function Reach({ item }: { item: Publication }): JSX.Element {
  return (
    <Await of={useLoad(() => reachOf(item), item.id, version.value)}>
      {(reach) => (
        <div>
          <p>{reach.read > 0 ? say.reach(reach) : reach.count > 0 ? say.delivered(reach) : say.unreached}</p>
          <p class="hint">{say.reachHint}</p>
        </div>
      )}
    </Await>
  );
}

function Mine({ item }: { item: Publication }): JSX.Element {
  const remove = async (): Promise<void> => {
    await api().deletePublication(item.id).catch(ifMissing);
    refresh();
    leave();
  };
  return (
    <div class="card stack">
      <PostTags item={item} />
      {item.held ? <p>{words.moderation.heldHint}</p> : <Reach item={item} />}
      {item.expires_at && !hasExpired(item) && <p class="hint">{say.expires({ when: formatTime(item.expires_at) })}</p>}
      <div class="buttons">
        <EditPost post={item} />
        <Confirm label={say.remove} question={say.removeQuestion} consequence={say.removeWarning} onConfirm={remove} />
      </div>
    </div>
  );
}
