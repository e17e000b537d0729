import { pauseMs } from "./backoff";
import { type Client, sleep } from "./client";
import type { Location } from "./types";

export type Move = { user: string } & (({ gone?: undefined } & Location) | { gone: true });

export interface MapListener {
  /** The stream does not resume, so all that was known is void. */
  onOpen(): void;
  onMoves(moves: Move[]): void;
  onLost(error: unknown): void;
}

/** Three of the server's heartbeats. A phone may drop a connection with no word, and old positions would look live. */
const LONGEST_SILENCE_MS = 45_000;

/** Follows everyone in sight, until the returned function is called. */
export function followLocations(client: Client, listener: MapListener): () => void {
  let [isOver, attempt, heardAt] = [false, new AbortController(), Date.now()];
  const watchdog = setInterval(() => Date.now() - heardAt > LONGEST_SILENCE_MS && attempt.abort(), 1000);
  (async () => {
    for (let failures = 0; !isOver; await sleep(pauseMs(failures++))) {
      [attempt, heardAt] = [new AbortController(), Date.now()];
      try {
        const { body } = await client.send("GET", ["locations"], {
          accept: "text/event-stream",
          signal: attempt.signal,
        });
        failures = 0;
        listener.onOpen();
        for await (const moves of body ? readEvents(body) : []) {
          heardAt = Date.now();
          listener.onMoves(moves);
        }
        throw new Error("the server ended the stream");
      } catch (error) {
        if (!attempt.signal.aborted) listener.onLost(error);
      }
    }
  })();
  return () => {
    isOver = true;
    clearInterval(watchdog);
    attempt.abort();
  };
}

/** `EventSource` can't send a token. Each event here is a single `data` line. */
async function* readEvents(body: NonNullable<Response["body"]>): AsyncGenerator<Move[]> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5)));
  }
}
