// Sends a new alert, a change or an all-clear. A change applies only to the version that the operator has seen.

import type { JSX } from "preact";
import { type ETag, hasStatus, ifMissing, type Publication, type PublicationFields } from "waypost";
import { useDraftState } from "../../ui/drafts";
import { Form } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Await } from "../../ui/states";
import type { Submission } from "../../ui/submission";
import { nameOfItem, when } from "../format";
import { usePlaceNames } from "../places";
import { type Fields, useDraft } from "../records/draft";
import { isApplied } from "../records/patch";
import { PUBLICATION } from "../records/specs";
import { api } from "../session";
import { AlertTags, whereOf } from "./facts";
import { AlertField, AlertForm } from "./form";

export function NewAlert({ onDone }: { onDone: () => void }): JSX.Element {
  const send = async (body: PublicationFields, _: Fields, submission: Submission): Promise<void> => {
    await submission.create(
      body,
      (each, options) => api().postPublication(each, options),
      ({ id }) => api().putPublication(id, body, { notify: true }),
    );
    onDone();
  };
  return <AlertForm onSend={send} />;
}

async function loadVersion(id: string): Promise<{ alert: Publication | undefined; etag: ETag }> {
  const etag: ETag = {};
  return { alert: await api().getPublication(id, { etag }).catch(ifMissing), etag };
}

export function ChangeAlert({ id, onDone }: { id: string; onDone: () => void }): JSX.Element {
  const loaded = useLoad(() => loadVersion(id), id);
  return (
    <Await of={loaded}>
      {({ alert, etag }) =>
        alert && !alert.cancellation ? (
          <Change key={etag.value} alert={alert} etag={etag} onOutdated={loaded.reload} onDone={onDone} />
        ) : (
          <p class="problem" role="alert">
            Someone has called this alert off, so it can't be changed. Nothing was sent.
          </p>
        )
      }
    </Await>
  );
}

interface ChangeProps {
  alert: Publication;
  etag: ETag;
  onOutdated: () => void;
  onDone: () => void;
}

function Change({ alert, etag, onOutdated, onDone }: ChangeProps): JSX.Element {
  // The draft outlasts the dialog, and may have been begun on an earlier version.
  const [begunOn, setBegunOn] = useDraftState<string | undefined>("version", undefined);
  if (begunOn === undefined && etag.value) setBegunOn(etag.value);
  const send = async (_: PublicationFields, patch: Fields): Promise<void> => {
    if (Object.keys(patch).length === 0) throw new Error("nothing is changed, so there is nothing to send");
    try {
      await api().patchPublication(alert.id, patch, { notify: true }, { etag: { ...etag } });
    } catch (error) {
      // This try or an earlier one may have worked, and its answer been lost.
      const { alert: now } = await loadVersion(alert.id).catch(() => Promise.reject(error));
      const hasWorked = now && !now.cancellation && isApplied(patch, { ...now });
      if (!hasWorked) return hasStatus(error, 404, 409, 412) ? onOutdated() : Promise.reject(error);
    }
    onDone();
  };
  const isOutdated = begunOn !== undefined && begunOn !== etag.value;
  return <AlertForm alert={alert} notice={isOutdated && <TheirVersion alert={alert} />} onSend={send} />;
}

function TheirVersion({ alert }: { alert: Publication }): JSX.Element {
  const { nameOf } = usePlaceNames();
  return (
    <div class="notice conflict" role="alert">
      <p>Someone else changed this alert while you were writing. Your change was not sent. The alert now says:</p>
      <div class="card">
        <div class="buttons">
          <AlertTags {...alert} />
          <strong dir="auto">{alert.title}</strong>
        </div>
        <p class="prose" dir="auto">
          {alert.text}
        </p>
        <p class="meta">
          {whereOf(alert, nameOf)}
          {alert.expires_at && `, until ${when(alert.expires_at)}`}
        </p>
      </div>
      <p>The form below has their version, with your edits on top.</p>
    </div>
  );
}

const ALL_CLEAR = PUBLICATION.filter(({ name }) => ["title", "text", "translations"].includes(name));

export function CallOff({ alert, onDone }: { alert: Publication; onDone: () => void }): JSX.Element {
  const translations = Object.fromEntries(Object.keys(alert.translations ?? {}).map((tag) => [tag, {}]));
  const draft = useDraft(ALL_CLEAR, { translations });
  const send = async (words: Fields): Promise<void> => {
    // The empty translations that the form starts with are not sent.
    const written = words.translations === translations ? { ...words, translations: undefined } : words;
    await api().cancelPublication(alert.id, { ...written, language: alert.language });
    onDone();
  };
  return (
    <Form class="stack dangerous" submit="Send the all-clear" onSubmit={() => draft.save(send)}>
      <p>
        This ends <strong>{nameOfItem(alert)}</strong> for good. All who got it are told that it is called off, wherever
        they are now. You can add words of your own.
      </p>
      {ALL_CLEAR.map(({ name }) => (
        <AlertField key={name} draft={draft} name={name} />
      ))}
    </Form>
  );
}
