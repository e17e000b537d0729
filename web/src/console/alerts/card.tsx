import type { ComponentChildren, JSX } from "preact";
import type { Publication } from "waypost";
import { Opener } from "../../ui/dialog";
import { nameOfItem, when } from "../format";
import { AreaMap } from "./area";
import { AlertTags, whereOf } from "./facts";
import { Figures } from "./figures";

interface CardProps {
  alert: Publication;
  isPast: boolean;
  nameOfPlace: (id: string) => string;
  /** The figures are asked for again when this changes. */
  version: unknown;
  actions: ComponentChildren;
}

function periodOf(
  { created_at, starts_at = created_at, expires_at, cancellation }: Publication,
  isPast: boolean,
): string {
  const end = cancellation?.at ?? expires_at;
  if (isPast) return `from ${when(starts_at)} to ${when(end)}`;
  const start = `${Date.parse(starts_at) > Date.now() ? "starts" : "since"} ${when(starts_at)}`;
  return `${start}, until ${end ? when(end) : "it is called off"}`;
}

export function AlertCard({ alert, isPast, nameOfPlace, version, actions }: CardProps): JSX.Element {
  const { area, cancellation, attrs } = alert;
  const sender = attrs.sender_name ?? attrs.sender;
  return (
    <article class="card stack" aria-label={nameOfItem(alert)}>
      <div class="bar heading">
        <div class="alert-heading">
          <div class="buttons">
            {isPast && <span class="tag plain">{cancellation ? "Called off" : "Expired"}</span>}
            <AlertTags {...alert} />
            <h2 dir="auto">{nameOfItem(alert)}</h2>
          </div>
          <p class="meta">
            {whereOf(alert, nameOfPlace)}, {periodOf(alert, isPast)}
            {typeof sender === "string" && `. From ${sender}`}
          </p>
        </div>
        <div class="buttons">
          {area && (
            <Opener label="Show the area" title={nameOfItem(alert)}>
              {() => <AreaMap area={area} />}
            </Opener>
          )}
          {actions}
        </div>
      </div>
      {alert.text && <LongText text={alert.text} />}
      {(cancellation?.title || cancellation?.text) && (
        <p class="prose all-clear">
          <strong>All-clear: {cancellation.title}</strong> {cancellation.text}
        </p>
      )}
      {alert.track && <Figures alert={alert} version={version} />}
    </article>
  );
}

const LONG_TEXT = 400;

/** An agency's text can fill a screen. */
function LongText({ text }: { text: string }): JSX.Element {
  const whole = (
    <p class="prose" dir="auto">
      {text}
    </p>
  );
  if (text.length <= LONG_TEXT) return whole;
  return (
    <details>
      <summary>The text</summary>
      {whole}
    </details>
  );
}
