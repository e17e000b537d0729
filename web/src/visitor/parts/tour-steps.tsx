// Where a stop stands in its tour, and the way on.

import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../../ui/icon";
import { useLoad } from "../../ui/load";
import { href } from "../../ui/route";
import { allTours, loadStops, seenIn, setSeen } from "../state/tours";
import { innermost, placeName } from "../state/whereabouts";
import { languageOf } from "../translated";
import { words } from "../words";
import { Facts, titleOf } from "./items";

const say = words.tours;

export function TourSteps({ tour, id }: { tour: string; id: string }): JSX.Element | null {
  const stops = useLoad(() => loadStops(tour), tour).value ?? [];
  const [index, record] = [stops.findIndex(({ item }) => item.id === id), allTours()?.find((each) => each.id === tour)];
  useEffect(() => {
    if (index >= 0) setSeen(tour, [...seenIn(tour), id]);
  }, [index]);
  if (index < 0 || !record) return null;
  const [previous, next] = [stops[index - 1], stops[index + 1]];
  const room = innermost(next?.item.places);
  return (
    <section class="steps" aria-label={record.title}>
      <div class="bar meta">
        <a href={href("tour", { id: tour })} {...languageOf(record)}>
          {record.title}
        </a>
        <span>{say.position({ position: index + 1, count: stops.length })}</span>
      </div>
      <progress value={index + 1} max={stops.length} aria-hidden="true" />
      <div class="bar">
        {previous && (
          <a class="button" href={href("item", { id: previous.item.id, tour })} aria-label={say.previous}>
            <Icon name="back" />
          </a>
        )}
        <a class="button onward" href={next ? href("item", { id: next.item.id, tour }) : href("tour", { id: tour })}>
          <span>
            <strong>{next ? say.next : say.finish}</strong>{" "}
            {next && (
              <span class="meta">
                <Facts of={[titleOf(next.item), room && placeName(room)]} />
              </span>
            )}
          </span>
          <Icon name={next ? "next" : "tick"} />
        </a>
      </div>
    </section>
  );
}
