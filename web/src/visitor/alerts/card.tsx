import type { JSX } from "preact";
import type { AlertInForce } from "waypost";
import { Opener } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { Facts } from "../parts/items";
import { languageOf } from "../translated";
import { words } from "../words";
import { AlertFacts, AlertTags, titleOfAlert } from "./labels";
import { LazyMap } from "./lazy-map";

const say = words.alerts;

const textIn = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** An alert in full. One that does not concern her opens on a tap. */
export function AlertCard({ alert }: { alert: AlertInForce }): JSX.Element {
  const { item, applies } = alert;
  const heading = (
    <>
      <div class="alert-title">
        <AlertTags item={item} />
        <h3 {...languageOf(item)}>{titleOfAlert(item)}</h3>
      </div>
      <AlertFacts alert={alert} />
    </>
  );
  return applies ? (
    <article class={`card stack alert-card ${item.priority ?? "normal"}`} aria-label={titleOfAlert(item)}>
      <div>{heading}</div>
      <Body alert={alert} />
    </article>
  ) : (
    <details class="card alert-card">
      <summary>
        <div>{heading}</div>
        <Icon name="down" />
      </summary>
      <div class="stack">
        <Body alert={alert} />
      </div>
    </details>
  );
}

function Body({ alert }: { alert: AlertInForce }): JSX.Element {
  const { item, area, address, applies } = alert;
  const [sender, region, web] = [item.attrs.sender_name, item.attrs.area_desc, item.attrs.web].map(textIn);
  // A list leaves out a large area, and one that she was not sent.
  const hasArea = !!area || (!item.places && (!!address || !!region || !applies));
  const hasLink = /^https?:\/\//.test(web ?? "");
  return (
    <>
      {item.text && (
        <p class="prose" {...languageOf(item)}>
          {item.text}
        </p>
      )}
      {(sender || region) && (
        <p class="meta clamped">
          <Facts of={[sender, region]} />
        </p>
      )}
      {(hasArea || hasLink) && (
        <div class="buttons">
          {hasArea && (
            <Opener title={titleOfAlert(item)} label={[<Icon key="icon" name="map" />, say.showMap]}>
              {() => <LazyMap>{({ AlertMap }) => <AlertMap id={item.id} />}</LazyMap>}
            </Opener>
          )}
          {hasLink && (
            <a href={web} target="_blank" rel="noreferrer">
              {say.web}
            </a>
          )}
        </div>
      )}
    </>
  );
}
