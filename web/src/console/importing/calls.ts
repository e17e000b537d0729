// What every part of an import does with its calls.

import { WaypostError } from "waypost";

/** Whether a call was refused for what it holds. Any other failure would meet every call, and ends the import. */
export function isRefusal(error: unknown): error is WaypostError {
  // An id that no URL can hold is refused before it is sent, and so has no status.
  return error instanceof WaypostError && (error.code === "invalid_field" || [400, 409, 413].includes(error.status));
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
