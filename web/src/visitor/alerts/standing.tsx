import type { JSX } from "preact";
import type { Publication } from "waypost";
import { baseOf, readerLanguage } from "../language";
import { inForce } from "../state/alerts";
import { hasExpired } from "../state/posts";
import { words } from "../words";
import { AlertFacts, AlertTags } from "./labels";

const say = words.alerts;

/** On an alert's own page: whether it still stands, and for where. */
export function Standing({ alert }: { alert: Publication }): JSX.Element {
  const live = inForce.value?.find(({ item }) => item.id === alert.id);
  if (alert.cancellation) {
    const { translations = {} } = alert.cancellation;
    const tag = Object.keys(translations).find((each) => baseOf(each) === baseOf(readerLanguage));
    const { title, text } = { ...alert.cancellation, ...(tag && translations[tag]) };
    return (
      <div class="card alert-card all-clear">
        <div class="alert-title">
          <span class="tag">{say.isCancelled}</span>
          <strong dir="auto">{title}</strong>
        </div>
        <p class="prose" dir="auto">
          {text}
        </p>
      </div>
    );
  }
  return (
    <div class="alert-title">
      {!live && hasExpired(alert) ? <span class="tag plain">{say.hasEnded}</span> : <AlertTags item={alert} />}
      {live && <AlertFacts alert={live} />}
    </div>
  );
}
