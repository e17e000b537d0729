import { signal } from "@preact/signals";
import type { Location, Move } from "waypost";
import { api } from "../session";

const MAX_EVENTS = 30;
/** Lists are drawn this often, however many move. */
const SUMMARY_MS = 500;
/** The stream opens with everyone who is there already, and that is no arrival. */
const OPENING_MS = 200;

export interface Passage {
  number: number;
  at: number;
  user: string;
  place: string;
  isEnter: boolean;
}

export interface Summary {
  size: number;
  counts: Map<string, number>;
  /** Newest first. */
  passages: Passage[];
}

/** Everyone in sight. */
export class Crowd {
  readonly people = new Map<string, Location>();
  readonly state = signal<{ value?: Summary; error?: unknown }>({});
  /** Rises with each change. */
  revision = 0;
  private readonly counts = new Map<string, number>();
  private passages: Passage[] = [];
  private passageCount = 0;
  private openingUntil = 0;

  /** Until the returned function is called. */
  follow(): () => void {
    let summarised = this.revision;
    const timer = setInterval(() => {
      if (summarised === this.revision || this.state.peek().error) return;
      summarised = this.revision;
      this.summarise();
    }, SUMMARY_MS);
    const stop = new AbortController();
    this.listen(stop.signal).catch((error: unknown) => this.reset({ error }));
    return () => [clearInterval(timer), stop.abort()];
  }

  private async listen(signal: AbortSignal): Promise<void> {
    const onDisconnected = (error: unknown): void => this.reset({ error });
    for await (const { isFresh, moves } of api().liveMap({ signal, onDisconnected })) {
      if (isFresh) {
        this.reset({});
        this.openingUntil = Date.now() + OPENING_MS;
        this.summarise();
      }
      this.apply(moves);
    }
  }

  private reset(state: { error?: unknown }): void {
    this.people.clear();
    this.counts.clear();
    this.revision++;
    this.state.value = state;
  }

  private summarise(): void {
    this.passages = this.passages.slice(-MAX_EVENTS);
    this.state.value = {
      value: { size: this.people.size, counts: new Map(this.counts), passages: this.passages.toReversed() },
    };
  }

  private apply(moves: Move[]): void {
    const at = Date.now();
    for (const move of moves) {
      const [{ user }, old] = [move, this.people.get(move.user)];
      const [before, after] = [old?.places ?? [], move.gone ? [] : move.places];
      const pass = (place: string, isEnter: boolean): void => {
        this.counts.set(place, (this.counts.get(place) ?? 0) + (isEnter ? 1 : -1));
        if (old || at > this.openingUntil)
          this.passages.push({ number: this.passageCount++, at, user, place, isEnter });
      };
      for (const place of before) if (!after.includes(place)) pass(place, false);
      for (const place of after) if (!before.includes(place)) pass(place, true);
      if (move.gone) this.people.delete(user);
      else this.people.set(user, move);
      this.revision++;
    }
    if (this.passages.length > 2 * MAX_EVENTS) this.passages = this.passages.slice(-MAX_EVENTS);
  }
}
