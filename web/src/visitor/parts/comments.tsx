import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ifMissing, type Publication } from "waypost";
import { Confirm } from "../../ui/dialog";
import { Form, TextArea } from "../../ui/forms";
import { usePages } from "../../ui/load";
import { Section } from "../../ui/screen";
import { List } from "../../ui/states";
import { nameOf } from "../state/groups";
import { version } from "../state/live";
import { api, myId, session } from "../state/session";
import { words } from "../words";
import { Time } from "./time";

const say = words.post;

export function Comments({ item: { id, source, comments: isOpen } }: { item: Publication }): JSX.Element | null {
  const comments = usePages((cursor) => api().listComments(id, { cursor }), id, version.value);
  const [text, setText] = useState("");
  const send = async (): Promise<void> => {
    await api().postComment(id, { text });
    setText("");
    comments.reload();
  };
  const remove = (comment: string): Promise<void> =>
    api().deleteComment(id, comment).catch(ifMissing).then(comments.reload);
  const mayDeleteAny = source?.id === myId() || session.value?.user.role !== "member";
  if (!isOpen && !comments.value?.length) return null;
  return (
    <Section title={say.comments}>
      <List of={comments} empty={say.noComments}>
        {(all) => (
          <ul class="rows">
            {all.map((comment) => (
              <li key={comment.id}>
                <p class="prose">{comment.text}</p>
                <div class="meta">
                  {comment.user && `${nameOf(comment.user)} · `}
                  <Time at={comment.at} />
                </div>
                {(mayDeleteAny || comment.user === myId()) && (
                  <Confirm
                    label={say.removeComment}
                    question={say.removeCommentQuestion}
                    consequence={say.removeCommentWarning}
                    onConfirm={() => remove(comment.id)}
                  />
                )}
              </li>
            ))}
          </ul>
        )}
      </List>
      {isOpen && (
        <Form submit={say.send} onSubmit={send}>
          <TextArea label={say.comment} rows={2} value={text} onValue={setText} required />
        </Form>
      )}
    </Section>
  );
}
