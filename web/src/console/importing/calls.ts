// What every part of an import does with its calls.

import { hasStatus, type PlannedCall, type Problem, type Waypost, WaypostError } from "waypost";

const CALLS_IN_BATCH = 100;

/** Whether a call was refused for what it holds. Any other failure would meet every call, and ends the import. */
export function isRefusal(error: unknown): error is WaypostError {
  // An id that no URL can hold is refused before it is sent, and so has no status.
  return error instanceof WaypostError && (error.code === "invalid_field" || [400, 409, 413].includes(error.status));
}

/** Makes the calls in order, and reports each with its refusal, if it had one. */
export async function sendAll(
  client: Waypost,
  calls: PlannedCall[],
  onSent: (results: [PlannedCall, WaypostError | undefined][]) => void,
  stop: AbortSignal,
): Promise<void> {
  for (let start = 0; start < calls.length && !stop.aborted; start += CALLS_IN_BATCH) {
    const batch = calls.slice(start, start + CALLS_IN_BATCH);
    const refusals = await sendBatch(client, batch);
    onSent(batch.map((call, index) => [call, refusals[index]]));
  }
}

/** A batch that is too large is sent in halves. */
async function sendBatch(client: Waypost, batch: PlannedCall[]): Promise<(WaypostError | undefined)[]> {
  const calls = batch.map(({ method, path, body }) => ({ method, path, ...(body && { body }) }));
  const refusal = (error: Problem | undefined, index: number): WaypostError | undefined =>
    error && !(error.status === 404 && calls[index]?.method === "DELETE") ? new WaypostError(error) : undefined;
  try {
    return (await client.runBatch({ calls })).results.map(({ error }, index) => refusal(error, index));
  } catch (error) {
    if (!hasStatus(error, 413)) throw error;
    if (batch.length === 1) return [error as WaypostError];
    const half = Math.ceil(batch.length / 2);
    return [...(await sendBatch(client, batch.slice(0, half))), ...(await sendBatch(client, batch.slice(half)))];
  }
}

/** Works on `width` items at a time. After a failure or a stop, it finishes those that have begun. */
export async function inParallel<T>(
  items: T[],
  width: number,
  work: (item: T) => Promise<void>,
  stop?: AbortSignal,
): Promise<void> {
  const [waiting, failures] = [items.toReversed(), [] as unknown[]];
  const drain = async (): Promise<void> => {
    for (let item = waiting.pop(); item && !stop?.aborted && failures.length === 0; item = waiting.pop()) {
      await work(item).catch((error: unknown) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: width }, drain));
  if (failures.length > 0) throw failures[0];
}
