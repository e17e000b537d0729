// Timers and signals, which leave no listener behind.

/** It ends early, and without an error, when the signal is aborted. */
export function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((done) => {
    const wake = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      done();
    };
    const timer = setTimeout(wake, signal?.aborted ? 0 : ms);
    signal?.addEventListener("abort", wake);
  });
}

/** A controller that is also aborted with `parent`, until `release` is called. */
export function childOf(parent: AbortSignal | undefined): [child: AbortController, release: () => void] {
  const child = new AbortController();
  const abort = (): void => child.abort(parent?.reason);
  if (parent?.aborted) abort();
  parent?.addEventListener("abort", abort);
  return [child, () => parent?.removeEventListener("abort", abort)];
}

/** Aborts `attempt` when a page is back online or in view: a phone drops its connections in its sleep, with no word. */
export function abortOnWaking(attempt: AbortController): void {
  if (typeof document === "undefined") return;
  const untilAborted = { signal: attempt.signal };
  addEventListener("online", () => attempt.abort(), untilAborted);
  document.addEventListener("visibilitychange", () => document.hidden || attempt.abort(), untilAborted);
}
