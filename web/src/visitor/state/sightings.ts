// Where the people are who share their location with the visitor.

import { useEffect, useState } from "preact/hooks";
import type { Location, MapUpdate } from "waypost";
import { api } from "./session";
import { whileActive } from "./tabs";

/** By user. */
export type Sightings = Map<string, Location>;

/** Holds a stream open while the component is shown in the active tab. */
export function useSightings(): Sightings {
  const [sightings, setSightings] = useState<Sightings>(new Map());
  const clear = (): void => setSightings(new Map());
  const take = ({ isFresh, moves }: MapUpdate): void =>
    setSightings((old) => {
      const next = new Map(isFresh ? [] : old);
      for (const move of moves) move.gone ? next.delete(move.user) : next.set(move.user, move);
      return next;
    });
  const follow = async (signal: AbortSignal): Promise<void> => {
    for await (const update of api().liveMap({ signal, onDisconnected: clear })) take(update);
  };
  useEffect(() => whileActive((signal) => follow(signal).catch(clear)), []);
  return sightings;
}
