// When a call is tried again, and after how long.

import type { Call } from "./call.js";
import { WaypostError } from "./errors.js";

export interface Retries {
  /** How often a call is tried in all. */
  tries: number;
  /** It doubles with each failure, up to `longestPauseMs`. */
  firstPauseMs: number;
  longestPauseMs: number;
  /** A call gives up at once if `Retry-After` asks for more. */
  longestRetryAfterMs: number;
}

export const USUAL_RETRIES: Retries = {
  tries: 4,
  firstPauseMs: 250,
  longestPauseMs: 8000,
  longestRetryAfterMs: 30_000,
};

/** Node's words for a connection that was never made. A browser does not tell. */
const NOT_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

/** Whether another node may do better. */
export function isNodeAtFault({ status, code }: WaypostError): boolean {
  return status === 0 ? code === "unreachable" : [502, 503, 504].includes(status);
}

export function mayRetry(call: Call, error: WaypostError): boolean {
  const isRepeatable = call.method !== "POST" || call.takesKey || call.isRepeatable;
  return didNotAct(error) || (isNodeAtFault(error) && !!isRepeatable);
}

export function didNotAct({ status, code, cause }: WaypostError): boolean {
  const reason = (cause as { cause?: { code?: string } } | undefined)?.cause?.code ?? "";
  return (status === 429 && code !== "quota_exceeded") || NOT_CONNECTED.includes(reason);
}

/** With jitter, so that a crowd does not come back at once after a restart. */
export function pauseMs(retries: Retries, failures: number, error: unknown): number {
  const retryAfterMs = (error instanceof WaypostError && error.retryAfterMs) || 0;
  const own = Math.min(retries.longestPauseMs, retries.firstPauseMs * 2 ** Math.min(failures, 30));
  return Math.min(retryAfterMs, retries.longestRetryAfterMs) + own * (0.5 + Math.random() / 2);
}
