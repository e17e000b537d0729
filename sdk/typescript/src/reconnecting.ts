// Keeps a stream going across lost connections.

import { isFinal, unreachable, type WaypostError } from "./errors.js";
import { pauseMs } from "./retries.js";
import type { Transport } from "./transport.js";
import { abortOnWaking, childOf, sleep } from "./waiting.js";

export interface StreamOptions {
  /** Ends the iteration, with no error. */
  signal?: AbortSignal | undefined;
  /** Each connection calls it before it yields anything. */
  onConnected?: (() => void) | undefined;
  /** Each try that fails calls it, unless the error ends the iteration. */
  onDisconnected?: ((error: WaypostError) => void) | undefined;
}

/** A connection that lasted this long was a good one, and the pauses start short again. */
const STEADY_MS = 5000;

/** `connect` must yield as soon as it is connected, and must end once its signal is aborted. */
export async function* reconnecting<T>(
  transport: Transport,
  connect: (signal: AbortSignal) => AsyncIterable<T>,
  { signal, onConnected, onDisconnected }: StreamOptions,
): AsyncGenerator<T, void> {
  for (let failures = 0; !signal?.aborted; ) {
    const [[attempt, release], fail] = [childOf(signal), transport.beginTry()];
    let connectedAt: number | undefined;
    abortOnWaking(attempt);
    try {
      for await (const value of connect(attempt.signal)) {
        if (signal?.aborted) return;
        if (connectedAt === undefined) onConnected?.();
        connectedAt ??= Date.now();
        yield value;
      }
      throw unreachable("the server ended the stream");
    } catch (cause) {
      if (attempt.signal.aborted) continue;
      const error = fail(cause);
      if (isFinal(error)) throw error;
      if (Date.now() - (connectedAt ?? Infinity) > STEADY_MS) failures = 0;
      onDisconnected?.(error);
      await sleep(pauseMs(transport.retries, failures++, error), attempt.signal);
    } finally {
      attempt.abort();
      release();
    }
  }
}
