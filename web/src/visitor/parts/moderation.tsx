// Reporting a post or a comment to staff, and blocking its author.

import type { JSX } from "preact";
import { Confirm, Opener } from "../../ui/dialog";
import { useDraftState } from "../../ui/drafts";
import { Form, isBlank, TextArea } from "../../ui/forms";
import { nameOf } from "../state/groups";
import { refresh } from "../state/live";
import { blocked } from "../state/posts";
import { api } from "../state/session";
import { showToast } from "../state/toast";
import { words } from "../words";

const say = words.moderation;
const MAX_REASON_LENGTH = 500;

interface ReportProps {
  publication: string;
  comment?: string;
}

export function Report(props: ReportProps): JSX.Element {
  const title = props.comment ? say.reportComment : say.reportPost;
  return (
    <Opener class="quiet minor" label={say.report} name={title} title={title}>
      {(close) => <ReportForm {...props} onDone={close} />}
    </Opener>
  );
}

function ReportForm({ publication, comment, onDone }: ReportProps & { onDone: () => void }): JSX.Element {
  const [reason, setReason] = useDraftState("reason", "");
  // The server keeps one report by each user, so sending it again needs no key.
  const send = async (): Promise<void> => {
    const body = { reason: isBlank(reason) ? undefined : reason.trim() };
    await (comment ? api().flagComment(publication, comment, body) : api().flagPublication(publication, body));
    onDone();
    showToast(say.reported);
  };
  return (
    <Form submit={say.send} onSubmit={send}>
      <TextArea
        label={say.reason}
        hint={say.reasonHint}
        maxLength={MAX_REASON_LENGTH}
        value={reason}
        onValue={setReason}
      />
    </Form>
  );
}

export async function setBlocked(user: string, isBlocked: boolean): Promise<void> {
  await (isBlocked ? api().blockUser("me", user) : api().unblockUser("me", user));
  await blocked.reload();
  refresh();
}

export function Block({ user, onBlocked }: { user: string; onBlocked?: () => void }): JSX.Element {
  const block = async (): Promise<void> => {
    await setBlocked(user, true);
    showToast(say.blocked({ who: nameOf(user) }), () => setBlocked(user, false));
    onBlocked?.();
  };
  return (
    <Confirm
      class="quiet minor"
      label={say.block}
      question={say.blockQuestion}
      consequence={say.blockWarning}
      onConfirm={block}
    />
  );
}
