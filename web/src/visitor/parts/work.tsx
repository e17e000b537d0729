// A work's label: who made it, and the museum's facts about it.

import type { ComponentChildren, JSX } from "preact";
import type { Item } from "waypost";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { artistsOf, attributionOf } from "../../ui/works";
import { loadArtist } from "../state/content";
import { allows } from "../state/offers";
import { placeName } from "../state/whereabouts";
import { formatYear, words } from "../words";
import { dateOf, Facts } from "./items";

const say = words.item;

const textOf = (value: unknown): string | undefined =>
  typeof value === "string" || typeof value === "number" ? `${value}` : undefined;

export function Makers({ item }: { item: Item }): JSX.Element | null {
  if (!attributionOf(item) && artistsOf(item).length === 0) return null;
  return (
    <div class="makers">
      {attributionOf(item) && (
        <p>
          <bdi>{attributionOf(item)}</bdi>
        </p>
      )}
      {artistsOf(item).map((name) => (
        <Artist key={name} name={name} />
      ))}
    </div>
  );
}

function lifeOf({ life, nationality, born, died }: Record<string, unknown>): (string | undefined)[] {
  const [from, to] = [born, died].map((year) => (typeof year === "number" ? formatYear(year) : textOf(year)));
  const years = from && to ? `${from}–${to}` : from ? say.born({ year: from }) : to && say.died({ year: to });
  return textOf(life) ? [textOf(life)] : [textOf(nationality), years];
}

function Artist({ name }: { name: string }): JSX.Element {
  const known = useLoad(() => loadArtist(name), name).value;
  return (
    <p>
      <a dir="auto" href={allows("explore") ? href("explore", { artist: name }) : undefined}>
        {name}
      </a>{" "}
      <span class="meta">{known && <Facts of={lifeOf(known)} />}</span>
    </p>
  );
}

/** Only a web address is a link, since `javascript:` is a URL too. */
function pageOf({ attrs: { url } }: Item): URL | undefined {
  return typeof url === "string" && /^https?:\/\//i.test(url) && URL.canParse(url) ? new URL(url) : undefined;
}

export function WorkFacts({ item }: { item: Item }): JSX.Element {
  const [{ attrs, places = [] }, page] = [item, pageOf(item)];
  const rooms = places.map((id, index) => [
    index > 0 && ", ",
    <a key={id} href={href("room", { id })}>
      {placeName(id)}
    </a>,
  ]);
  const facts: [string, ComponentChildren][] = [
    [say.date, dateOf(item)],
    [say.medium, textOf(attrs.medium)],
    [say.dimensions, textOf(attrs.dimensions)],
    [say.culture, textOf(attrs.culture)],
    [say.credit, textOf(attrs.credit_line)],
    [say.number, textOf(attrs.accession_number)],
    [say.room, rooms.length > 0 && rooms],
  ];
  return (
    <>
      <dl class="facts">
        {facts.map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <bdi>{value}</bdi>
                </dd>
              </div>
            ),
        )}
      </dl>
      {page && (
        <a href={page.href} target="_blank" rel="noreferrer">
          {say.link({ site: page.hostname })}
        </a>
      )}
    </>
  );
}
