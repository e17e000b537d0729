// The server reads a file and plans the calls. The page makes them, so it knows how far it is, and can stop.

import { type BadRow, type ImportPlan, ifMissing, WaypostError } from "waypost";
import { api } from "./session";

/** A browser has six connections to a server. */
const CALLS_IN_FLIGHT = 6;

/** An id that no URL can hold is refused before it is sent, and so has no status. */
function isBadRow(error: unknown): error is WaypostError {
  return error instanceof WaypostError && (error.code === "invalid_field" || [400, 409, 413].includes(error.status));
}

/** A record that is refused for what it holds is a bad row. Any other failure would meet every call, and ends it. */
export async function carryOut(plan: ImportPlan, stop: AbortSignal, onCall: (refused?: BadRow) => void): Promise<void> {
  const client = api();
  for (const stage of plan.stages) {
    const waiting = stage.toReversed();
    const work = async (): Promise<void> => {
      for (let call = waiting.pop(); call && !stop.aborted; call = waiting.pop()) {
        try {
          const answer = client.request(call);
          await (await (call.body ? answer : answer.catch(ifMissing)))?.arrayBuffer();
          onCall();
        } catch (error) {
          if (!isBadRow(error)) {
            waiting.length = 0;
            throw error;
          }
          onCall({ row: call.row ?? "", cause: `“${call.path.at(-1)}” was refused: ${error.message}` });
        }
      }
    };
    await Promise.all(Array.from({ length: CALLS_IN_FLIGHT }, work));
  }
}
