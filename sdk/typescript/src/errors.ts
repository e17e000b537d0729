import type { Problem } from "./generated/types.js";

/** A newer server may have others. `unreachable` means that no answer came, or one that was not Waypost's. */
export type ErrorCode = Problem["code"] | "unreachable" | (string & {});

interface Fields {
  status: number;
  code: ErrorCode;
  detail: string;
  pointer?: string | undefined;
  retryAfterMs?: number | undefined;
}

/** A refusal, or with a `status` of 0, a call that got no answer or could not be sent. */
export class WaypostError extends Error {
  override readonly name = "WaypostError";
  readonly status: number;
  readonly code: ErrorCode;
  readonly detail: string;
  /** The field at fault, as a JSON pointer. */
  readonly pointer: string | undefined;
  /** How long the server asked to be left alone. */
  readonly retryAfterMs: number | undefined;

  constructor({ status, code, detail, pointer, retryAfterMs }: Fields, options?: ErrorOptions) {
    super(detail, options);
    this.status = status;
    this.code = code;
    this.detail = detail;
    this.pointer = pointer;
    this.retryAfterMs = retryAfterMs;
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is WaypostError {
  return error instanceof WaypostError && statuses.includes(error.status);
}

/** For `catch`: what is not there is `undefined`. */
export function ifMissing(error: unknown): undefined {
  if (!hasStatus(error, 404)) throw error;
  return undefined;
}

export function unreachable(detail: string, cause?: unknown): WaypostError {
  return new WaypostError({ status: 0, code: "unreachable", detail }, { cause });
}

/** Whether the same call would be refused again, however long one waits. */
export function isFinal({ status, code }: WaypostError): boolean {
  if (status === 0) return code !== "unreachable";
  return status >= 400 && status < 500 && status !== 408 && status !== 429;
}

/** A proxy's refusal may have any body. */
export async function refusalIn(response: Response): Promise<WaypostError> {
  const { status, headers } = response;
  const problem: Partial<Problem> | null = await response.json().catch(() => null);
  return new WaypostError({
    status,
    code: problem?.code ?? "unreachable",
    detail: problem?.detail ?? `the server answered ${status}`,
    pointer: problem?.pointer ?? undefined,
    retryAfterMs: delayMs(headers.get("retry-after") ?? ""),
  });
}

/** From seconds, or a date. */
function delayMs(retryAfter: string): number | undefined {
  const ms = /^[\d.]+$/.test(retryAfter) ? Number(retryAfter) * 1000 : Date.parse(retryAfter) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
