import type { JSX } from "preact";
import { type Comment, ifMissing, type Publication } from "waypost";
import { Confirm } from "../../ui/dialog";
import { DraftScope, useDraftState } from "../../ui/drafts";
import { Form, TextArea } from "../../ui/forms";
import { useLoad, usePages } from "../../ui/load";
import { Section } from "../../ui/screen";
import { List } from "../../ui/states";
import type { Submission } from "../../ui/submission";
import { withIds } from "../filters";
import { nameOf } from "../state/groups";
import { isOffline } from "../state/inbox";
import { version } from "../state/live";
import { isMine, isStaff, publicPosts } from "../state/posts";
import { api, myId } from "../state/session";
import { words } from "../words";
import { isWork } from "./items";
import { Block, Report } from "./moderation";
import { Time } from "./time";

const say = words.post;

/** Where public posts are off, only a post for a group or a person takes comments. A reader can't see its audience. */
async function takesComments(item: Publication, rule: ReturnType<typeof publicPosts>): Promise<boolean> {
  if (!item.comments || rule === undefined) return false;
  if (rule !== "off") return true;
  const filter = `${withIds([item.id])} AND pub.addressed = TRUE`;
  return !isWork(item) && (await api().queryCount({ topic: item.topics, filter })) > 0;
}

export function Comments({ item }: { item: Publication }): JSX.Element | null {
  const [{ id }, rule] = [item, publicPosts()];
  const comments = usePages((cursor) => api().listComments(id, { cursor }), id, version.value);
  const isOpen = useLoad(() => takesComments(item, rule), [id, rule], version.value).value;
  if (!comments.value?.length && (!isOpen || isOffline.value)) return null;
  return (
    <Section title={say.comments}>
      {comments.value?.length !== 0 && (
        <List of={comments} empty={null}>
          {(all) => (
            <ul class="rows">
              {all.map((comment) => (
                <CommentRow key={comment.id} item={item} comment={comment} onDeleted={comments.reload} />
              ))}
            </ul>
          )}
        </List>
      )}
      {isOpen && (
        <DraftScope name={`comment on ${id}`}>
          <CommentForm id={id} onSent={comments.reload} />
        </DraftScope>
      )}
    </Section>
  );
}

interface CommentRowProps {
  item: Publication;
  comment: Comment;
  onDeleted: () => void;
}

function CommentRow({ item, comment: { id, user, text, at }, onDeleted }: CommentRowProps): JSX.Element {
  const remove = (): Promise<void> => api().deleteComment(item.id, id).catch(ifMissing).then(onDeleted);
  const isOwn = user === myId();
  return (
    <li class="comment">
      <p class="prose" dir="auto">
        {text}
      </p>
      <div class="meta">
        {user && [<bdi key="name">{nameOf(user)}</bdi>, " · "]}
        <Time at={at} />
      </div>
      <div class="buttons minor-actions">
        {user && !isOwn && <Report publication={item.id} comment={id} />}
        {user && !isOwn && <Block user={user} />}
        {(isOwn || isMine(item) || isStaff()) && (
          <Confirm
            class="quiet minor"
            label={say.removeComment}
            question={say.removeCommentQuestion}
            consequence={say.removeCommentWarning}
            onConfirm={remove}
          />
        )}
      </div>
    </li>
  );
}

function CommentForm({ id, onSent }: { id: string; onSent: () => void }): JSX.Element {
  const [text, setText] = useDraftState("text", "");
  const send = async (submission: Submission): Promise<void> => {
    const body = { text: text.trim() };
    // A comment can't be edited, so one that an earlier try left is replaced.
    const replace = async (old: Comment): Promise<Comment> => {
      if (old.text === body.text) return old;
      await api().deleteComment(id, old.id).catch(ifMissing);
      submission.restart();
      return post();
    };
    const post = (): Promise<Comment> =>
      submission.create(body, (each, options) => api().postComment(id, each, options), replace);
    await post();
    setText("");
    onSent();
  };
  return (
    <Form submit={say.send} onSubmit={send}>
      <TextArea label={say.comment} rows={2} value={text} onValue={setText} required />
    </Form>
  );
}
