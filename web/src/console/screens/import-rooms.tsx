// The rooms that an import holds back, each with a switch to confirm that it is public.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { HeldRoom } from "waypost";
import { Input, Toggle } from "../../ui/forms";
import { Section } from "../../ui/screen";
import { counted } from "../format";

/** A register may name thousands of shelves. */
const ROOMS_SHOWN = 100;

interface HeldRoomsProps {
  /** With those that are switched on, so that the list stays still while the plan is made again. */
  rooms: HeldRoom[];
  confirmed: string[];
  onConfirmed: (rooms: string[]) => void;
}

export function HeldRooms({ rooms, confirmed, onConfirmed }: HeldRoomsProps): JSX.Element | null {
  const [search, setSearch] = useState("");
  if (rooms.length === 0) return null;
  const found = rooms.filter(({ room }) => room.toLowerCase().includes(search.trim().toLowerCase()));
  const shown = found.slice(0, ROOMS_SHOWN);
  // Only rooms that are on the screen, and never one that reads as closed.
  const doubtful = shown.filter((each) => !each.private && !confirmed.includes(each.room)).map(({ room }) => room);
  const toggle = ({ room, works, private: isPrivate }: HeldRoom): JSX.Element => (
    <Toggle
      key={room}
      label={room}
      hint={`${counted(works, "work")}. ${isPrivate ? "It reads as closed to the public." : "It may or may not be public."}`}
      isOn={confirmed.includes(room)}
      onToggle={(isOn) => onConfirmed(isOn ? [...confirmed, room] : confirmed.filter((other) => other !== room))}
    />
  );
  return (
    <Section title="Rooms held back">
      <div class="stack narrow">
        <p>
          Visitors can see where each work is, so the works in these rooms are not imported. Switch on each room that is
          open to the public.
        </p>
        {rooms.some((each) => !each.private) && (
          <p class="hint">This file seems to list stored works too, so any of its rooms could be a store.</p>
        )}
        {rooms.length > ROOMS_SHOWN && <Input label="Find a room" type="search" value={search} onValue={setSearch} />}
        {shown.map(toggle)}
        {doubtful.length > 1 && (
          <div class="buttons">
            <button type="button" onClick={() => onConfirmed([...confirmed, ...doubtful])}>
              Switch on the {doubtful.length} rooms that may be public
            </button>
          </div>
        )}
        {found.length > ROOMS_SHOWN && (
          <p class="meta">
            These are the first {ROOMS_SHOWN} of {found.length}.
          </p>
        )}
      </div>
    </Section>
  );
}

/** The rooms that the latest plan holds back, and in their old order the confirmed ones of the plans before. */
export function stillListed(old: HeldRoom[], latest: HeldRoom[], confirmed: string[]): HeldRoom[] {
  const held = new Map(latest.map((each) => [each.room, each]));
  const kept = old.flatMap((each) => held.get(each.room) ?? (confirmed.includes(each.room) ? each : []));
  const known = new Set(kept.map(({ room }) => room));
  return [...kept, ...latest.filter(({ room }) => !known.has(room))];
}
