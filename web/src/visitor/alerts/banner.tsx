import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { AlertInForce } from "waypost";
import { Icon } from "../../ui/icon";
import { href } from "../../ui/route";
import { keep, recall } from "../../ui/stored";
import { space } from "../space";
import { inForce, isAlert } from "../state/alerts";
import { languageOf } from "../translated";
import { words } from "../words";
import { AlertFacts, AlertTags, titleOfAlert } from "./labels";

const say = words.alerts;
const STORED_AS = `folded.${space}`;

const versionOf = ({ item }: AlertInForce): string => `${item.id} ${item.created_at} ${item.revision}`;

/** The alerts that concern her now, and then those for somewhere that she has left. */
function shownAlerts(): AlertInForce[] {
  const all = inForce.value?.filter(({ item }) => isAlert(item)) ?? [];
  return all.toSorted((one, other) => Number(other.applies) - Number(one.applies));
}

/** It stands above every screen while an alert is in force. A new or changed alert unfolds it. */
export function Banner(): JSX.Element | null {
  const [folded, setFolded] = useState(() => recall<string[]>("localStorage", STORED_AS) ?? []);
  const shown = shownAlerts();
  const [first] = shown;
  if (!first) return null;
  const isFolded = shown.every((alert) => folded.includes(versionOf(alert)));
  const toggle = (): void => {
    const versions = isFolded ? [] : shown.map(versionOf);
    keep("localStorage", STORED_AS, versions);
    setFolded(versions);
  };
  const look = !first.applies ? "away" : (first.item.priority ?? "");
  return (
    <section class={`banner ${look}`} aria-label={say.title}>
      <button type="button" aria-expanded={!isFolded} onClick={toggle}>
        <Icon name="alert" />
        <span class="summary">
          {(!isFolded || shown.length > 1) && <span>{say.count({ count: shown.length })}</span>}{" "}
          {isFolded && first.item.drill && <span>{say.drill}</span>}{" "}
          {isFolded && <bdi {...languageOf(first.item)}>{titleOfAlert(first.item)}</bdi>}
        </span>
        {!isFolded && <span>{say.fold}</span>}
        <Icon name="down" />
      </button>
      {!isFolded && (
        <ul>
          {shown.map((alert) => (
            <Row key={alert.item.id} alert={alert} />
          ))}
        </ul>
      )}
    </section>
  );
}

function Row({ alert }: { alert: AlertInForce }): JSX.Element {
  const { item } = alert;
  return (
    <li>
      <div class="alert-title">
        <AlertTags item={item} />
        <a href={href("item", { id: item.id })} {...languageOf(item)}>
          {titleOfAlert(item)}
        </a>
      </div>
      <AlertFacts alert={alert} hasLeft={!alert.applies} />
      {item.text && (
        <p class="clamped" {...languageOf(item)}>
          {item.text}
        </p>
      )}
    </li>
  );
}
