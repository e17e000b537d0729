// The server reads a file and plans the calls. The page makes them, so it knows how far it is, and can stop.

import { hasStatus } from "../api/client";
import { api } from "./session";

/** A browser has six connections to a server. */
const CALLS_IN_FLIGHT = 6;

export interface BadRow {
  row: string;
  cause: string;
}

interface PlannedCall {
  method: "PUT" | "DELETE";
  path: string[];
  body?: object;
  row?: string;
}

export interface Plan {
  read_as: string;
  columns: Record<string, string[]>;
  unused_columns: string[];
  sample: Record<string, unknown>[];
  changes: Record<string, { created: number; updated: number; unchanged: number }>;
  not_on_view: number;
  left_over: number;
  warnings: string[];
  failed: BadRow[];
  /** Each must be done before the next. */
  stages: PlannedCall[][];
}

/** A record that is refused for what it holds is a bad row. Any other failure would meet every call, and ends it. */
export async function carryOut(plan: Plan, stop: AbortSignal, onCall: (refused?: BadRow) => void): Promise<void> {
  const client = api();
  for (const stage of plan.stages) {
    const waiting = stage.toReversed();
    const work = async (): Promise<void> => {
      for (let call = waiting.pop(); call && !stop.aborted; call = waiting.pop()) {
        try {
          await (call.body ? client.put(call.path, call.body) : client.delete(call.path));
          onCall();
        } catch (error) {
          if (!hasStatus(error, 400, 409, 413)) {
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
