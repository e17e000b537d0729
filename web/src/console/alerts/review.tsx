// The last look before an alert or a change goes out.

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { PublicationFields } from "waypost";
import { Form } from "../../ui/forms";
import { useLoad } from "../../ui/load";
import { Await } from "../../ui/states";
import type { Submission } from "../../ui/submission";
import { counted, duration, plain, when } from "../format";
import { usePlaceNames } from "../places";
import { nameOfLanguage } from "../records/languages";
import { api } from "../session";
import { AreaMap } from "./area";
import { AlertTags, whereOf } from "./facts";

interface ReviewProps {
  alert: PublicationFields;
  isChange: boolean;
  onSend: (submission: Submission) => Promise<void>;
  onBack: () => void;
  /** Warnings. */
  children: ComponentChildren;
}

export function Review({ alert, isChange, onSend, onBack, children }: ReviewProps): JSX.Element {
  const [{ nameOf }, heading] = [usePlaceNames(), useRef<HTMLHeadingElement>(null)];
  const { title, text, area, expires_at, drill, priority, translations = {} } = alert;
  // Not the button, or a second Enter would send it unread.
  useLayoutEffect(() => heading.current?.focus(), []);
  const back = (
    <button type="button" onClick={onBack}>
      Back
    </button>
  );
  const lasts = expires_at && duration((Date.parse(expires_at) - Date.now()) / 1000);
  return (
    <Form
      class={drill ? "stack review" : "stack review dangerous"}
      submit={isChange ? "Send the update" : drill ? "Send the drill" : "Send the alert"}
      onSubmit={onSend}
      extra={back}
    >
      <h3 ref={heading} tabIndex={-1}>
        Check it before it goes out
      </h3>
      <div class="card stack">
        <div class="buttons">
          <AlertTags {...alert} />
          <strong dir="auto">{title}</strong>
        </div>
        {text && (
          <p class="prose" dir="auto">
            {text}
          </p>
        )}
      </div>
      {area && <AreaMap area={area} />}
      <dl>
        <dt>Where</dt>
        <dd>{whereOf(alert, nameOf)}</dd>
        <dt>Reaches</dt>
        <dd aria-live="polite">
          {drill ? "Staff only. The public gets nothing." : <Reach {...alert} />}
          {isChange && <div>Everyone who got the alert is told of the change, wherever they are now.</div>}
        </dd>
        <dt>Ends</dt>
        <dd>{expires_at ? `${when(expires_at)}, in ${lasts}` : "Only when it is called off"}</dd>
        {Object.keys(translations).length > 0 && (
          <>
            <dt>Also in</dt>
            <dd>{plain(Object.keys(translations).map(nameOfLanguage))}</dd>
          </>
        )}
      </dl>
      {priority === "critical" && (
        <p class="notice">A critical alert goes out at once, even in people's quiet hours.</p>
      )}
      {children}
    </Form>
  );
}

/** An estimate that fails does not hold the alert back. */
function Reach({ area, places }: PublicationFields): JSX.Element {
  return (
    <Await of={useLoad(() => api().estimateReach({ area, places }))}>
      {({ people, exact }) => (
        <>
          <strong>
            {people === undefined
              ? "Too few people to show"
              : `${exact ? "" : "About "}${counted(people, "person", "people")}`}
          </strong>{" "}
          now, and more may come while it lasts.
        </>
      )}
    </Await>
  );
}
