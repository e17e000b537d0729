// The map: one floor's places as SVG, with the visitor, her group and the rooms in an answer. It loads on demand.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Location, Place } from "waypost";
import { href } from "../../ui/route";
import { Empty } from "../../ui/states";
import { type Box, boxAround, distanceBetween, linesOf, middleOf, type Point, project } from "../shapes";
import { companions, nameOf } from "../state/groups";
import { useSightings } from "../state/sightings";
import { innermost, placeName, placesById, whereabouts } from "../state/whereabouts";
import { words } from "../words";
import { Facts } from "./items";
import { formatTime } from "./time";
import { Zoom } from "./zoom";

const say = words.map;
/** The plan's width in SVG units, which is about a phone's in pixels. */
const SIDE = 360;
const FONT_SIZE = 12;
/** A letter's usual width, as a share of the font size. */
const LETTER_WIDTH = 0.56;
/** Places further apart than this are not in one building. */
const BUILDING_M = 400;
/** A position older than this is drawn faint, with its time. */
const FRESH_MS = 15 * 60_000;

/** By place: what to write under its name. */
export type Marks = Map<string, string>;

interface Person {
  name: string;
  isMe: boolean;
  seen: Partial<Location>;
  /** The innermost place of theirs that has a shape. */
  place: Place | undefined;
}

interface PlanProps {
  places: Place[];
  marks: Marks;
  /** The places that hold works. */
  galleries: string[];
}

function personAt(seen: Partial<Location>, name: string, isMe = false): Person {
  const drawn = seen.places?.filter((id) => placesById.value.get(id)?.geometry);
  // Places overlap without being each other's parents, such as a room and the town around it.
  const place = drawn
    ?.flatMap((id) => placesById.value.get(id) ?? [])
    .sort((one, other) => sizeOf(one) - sizeOf(other))[0];
  return { name, isMe, seen, place };
}

function boxOf(place: Place, origin: Point): Box {
  return boxAround(
    linesOf(place)
      .flat()
      .map((point) => project(point, origin)),
    place.radius_m,
  );
}

const cornerOf = (place: Place): Point => linesOf(place)[0]?.[0] ?? [0, 0];

function sizeOf(place: Place): number {
  const { width, height } = boxOf(place, cornerOf(place));
  return Math.hypot(width, height);
}

const levelOf = ({ seen, place }: Person): number | undefined => place?.level ?? seen.level;
const isOld = ({ isMe, seen }: Person): boolean => !isMe && Date.now() - Date.parse(seen.at ?? "") > FRESH_MS;

export function Plan({ places, marks, galleries }: PlanProps): JSX.Element {
  const [sightings, [chosen, setChosen]] = [useSightings(), useState<number>()];
  const me = personAt(whereabouts.value ?? {}, say.you, true);
  const others = companions().flatMap((id) =>
    [sightings.get(id) ?? []].flat().map((seen) => personAt(seen, nameOf(id))),
  );
  const drawn = places.filter(({ geometry, owner }) => geometry && !owner);
  const marked = [...marks.keys()].flatMap((id) => drawn.find((place) => place.id === id) ?? []);
  const rooms = drawn.filter(({ id }) => galleries.includes(id));
  const anchor = marked.find((place) => place.level === levelOf(me)) ?? marked[0] ?? me.place ?? rooms[0] ?? drawn[0];
  if (!anchor) return <Empty>{say.none}</Empty>;

  // Indoors the map is of the building, and not of the town around it.
  const isIndoors = anchor.level !== undefined || rooms.includes(anchor);
  const isInBuilding = (place: Place): boolean =>
    (distanceBetween(anchor, place) ?? 0) < BUILDING_M && sizeOf(place) < BUILDING_M;
  const site = drawn.filter((place) => !isIndoors || place === anchor || marked.includes(place) || isInBuilding(place));
  const levels = [...new Set(site.flatMap(({ level }) => level ?? []))].sort((one, other) => one - other);
  const level = chosen ?? anchor.level ?? levels.find((each) => each >= 0) ?? levels[0];
  const isOnFloor = (its: number | undefined): boolean => its === undefined || its === level || levels.length === 0;
  const floor = site.filter((place) => isOnFloor(place.level));
  const building = site.filter((place) => place.level !== undefined || rooms.includes(place) || marked.includes(place));
  const people = [me, ...others].filter(({ place, seen }) => place || seen.lat !== undefined);
  return (
    <div class="stack">
      {levels.length > 1 && (
        <section class="chips" aria-label={say.floors}>
          {levels.map((each) => (
            <button key={each} type="button" class="chip" aria-pressed={each === level} onClick={() => setChosen(each)}>
              {say.floor({ level: each })}
            </button>
          ))}
        </section>
      )}
      <Floor
        places={floor}
        framed={isIndoors ? building : site}
        marks={marks}
        people={people.filter((person) => isOnFloor(levelOf(person)))}
      />
      <Legend people={people} marks={marks} hasFloors={levels.length > 1} />
    </div>
  );
}

interface FloorProps {
  places: Place[];
  /** The places that fill the view. They are the same on every floor, so that floors lie over each other. */
  framed: Place[];
  marks: Marks;
  people: Person[];
}

function Floor({ places, framed, marks, people }: FloorProps): JSX.Element {
  const origin = framed[0] ? cornerOf(framed[0]) : ([0, 0] as Point);
  const corners = framed
    .map((place) => boxOf(place, origin))
    .flatMap(({ x, y, width, height }): Point[] => [
      [x, y],
      [x + width, y + height],
    ]);
  const bounds = boxAround(corners);
  const [scale, [midX, midY]] = [(SIDE * 0.94) / Math.max(bounds.width, bounds.height, 1), middleOf(bounds)];
  const height = Math.max(SIDE * 0.7, bounds.height * scale + SIDE * 0.06);
  const at = (point: Point): Point => {
    const [x, y] = project(point, origin);
    return [(x - midX) * scale + SIDE / 2, (y - midY) * scale + height / 2];
  };
  const shapes = places
    .toSorted((one, other) => sizeOf(other) - sizeOf(one))
    .map((place) => {
      const lines = linesOf(place).map((line) => line.map(at));
      return { place, lines, box: boxAround(lines.flat(), (place.radius_m ?? 0) * scale) };
    });
  const holds = (outer: Box, [x, y]: Point): boolean =>
    x > outer.x && x < outer.x + outer.width && y > outer.y && y < outer.y + outer.height;
  const spotOf = (person: Person, zoom: number): Point | undefined => {
    const { lon, lat } = person.seen;
    if (lon !== undefined && lat !== undefined) return at([lon, lat]);
    // Those who only named a room stand in a row near its lower wall.
    const box = shapes.find(({ place }) => place === person.place)?.box;
    const row = people.filter((each) => each.place === person.place && each.seen.lat === undefined);
    return (
      box && [
        box.x + box.width / 2 + ((row.indexOf(person) - (row.length - 1) / 2) * 20) / zoom,
        box.y + box.height * 0.82,
      ]
    );
  };
  return (
    <div class="plan" style={{ aspectRatio: `${SIDE} / ${height}` }}>
      <Zoom label={words.nav.map}>
        {(zoom) => (
          // biome-ignore lint/a11y/noSvgWithoutTitle: The section around it has the name, and a title would be a tooltip on every room.
          <svg viewBox={`0 0 ${SIDE} ${height}`} font-size={FONT_SIZE / zoom}>
            {shapes.map(({ place: { id, radius_m }, lines, box }, index) => {
              const isAround = shapes.slice(index + 1).some((inner) => holds(inner.box, middleOf(box)));
              const look = [
                marks.has(id) && "marked",
                people.some((each) => each.isMe && each.place?.id === id) && "mine",
                radius_m && "wide",
              ];
              return (
                <a
                  key={id}
                  href={href("room", { id })}
                  aria-label={`${placeName(id)} ${marks.get(id) ?? ""}`.trim()}
                  class={look.filter(Boolean).join(" ")}
                >
                  <path
                    d={lines.map((line) => `M${line.join("L")}${radius_m ? "h0" : "Z"}`).join("")}
                    stroke-width={radius_m ? 2 * radius_m * scale : 1.5 / zoom}
                  />
                  {!isAround && <Label name={placeName(id)} mark={marks.get(id)} box={box} size={FONT_SIZE / zoom} />}
                </a>
              );
            })}
            {people.toReversed().map((person, index) => {
              const spot = spotOf(person, zoom);
              return (
                spot && (
                  <g
                    key={index}
                    class={`person ${person.isMe ? "me" : ""} ${isOld(person) ? "old" : ""}`}
                    transform={`translate(${spot}) scale(${1 / zoom})`}
                  >
                    <title>{person.name}</title>
                    <circle r={9} />
                    {person.isMe ? <circle r={3} /> : <text font-size={10}>{Array.from(person.name)[0]}</text>}
                  </g>
                )
              );
            })}
          </svg>
        )}
      </Zoom>
    </div>
  );
}

/** A place's name, in lines that fit in its box. A name that does not fit shows once the map is enlarged. */
function Label({
  name,
  mark,
  box,
  size,
}: {
  name: string;
  mark: string | undefined;
  box: Box;
  size: number;
}): JSX.Element {
  const letters = box.width / (size * LETTER_WIDTH);
  const lines: string[] = [];
  for (const word of name.split(" ")) {
    const joins = lines.length > 0 && `${lines.at(-1)} ${word}`.length <= letters;
    lines.push(joins ? `${lines.pop()} ${word}` : word);
  }
  const fits = (all: string[]): boolean =>
    all.every((line) => line.length <= letters) && all.length * size * 1.2 <= box.height;
  const shown =
    [mark ? [...lines, mark] : lines, mark ? [mark] : [], lines].find((all) => all.length > 0 && fits(all)) ?? [];
  const [x, y] = middleOf(box);
  return (
    <>
      {shown.map((line, index) => (
        <text
          key={index}
          class={line === mark ? "mark" : undefined}
          x={x}
          y={y + (index - (shown.length - 1) / 2) * size * 1.2}
        >
          {line}
        </text>
      ))}
    </>
  );
}

/** The same in words, with the other floors. */
function Legend({
  people,
  marks,
  hasFloors,
}: {
  people: Person[];
  marks: Marks;
  hasFloors: boolean;
}): JSX.Element | null {
  if (people.length + marks.size === 0) return null;
  const floorOf = (level: number | undefined): string | undefined =>
    hasFloors && level !== undefined ? say.floor({ level }) : undefined;
  return (
    <ul class="rows legend" aria-label={say.marked}>
      {people.map((person, index) => {
        const room = person.place?.id ?? innermost(person.seen.places);
        return (
          <li key={index} class="bar">
            <bdi class={person.isMe ? "dot me" : "dot"}>{person.name}</bdi>
            <span class="meta">
              <Facts
                of={[
                  room && placeName(room),
                  floorOf(levelOf(person)),
                  isOld(person) ? formatTime(person.seen.at ?? "") : undefined,
                ]}
              />
            </span>
          </li>
        );
      })}
      {[...marks].map(([id, mark]) => (
        <li key={id} class="bar">
          <a href={href("room", { id })}>{placeName(id)}</a>
          <span class="meta">
            <Facts of={[mark, floorOf(placesById.value.get(id)?.level)]} />
          </span>
        </li>
      ))}
    </ul>
  );
}
