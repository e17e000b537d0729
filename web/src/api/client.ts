import type { Page } from "./types";

/** Both pages lie beside the API's root, whatever path a proxy puts before it. */
export const ROOT = new URL(".", location.href);

const MAX_TRIES = 3;
const TIMEOUT_MS = 30_000;
const LONGEST_PAUSE_S = 2;

/** A refusal, or with a status of 0, no answer. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    detail: string,
    readonly pointer?: string,
  ) {
    super(detail);
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && statuses.includes(error.status);
}

/** For `catch`: what is not there is `undefined`. */
export function ifMissing(error: unknown): undefined {
  if (!hasStatus(error, 404)) throw error;
  return undefined;
}

export type Query = Record<string, string | number | boolean | null | undefined>;

export interface Options {
  body?: object | undefined;
  query?: Query | undefined;
  accept?: string;
  /** In place of the time-out. */
  signal?: AbortSignal;
}

/** `crypto.randomUUID` needs HTTPS. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function sleep(ms: number): Promise<void> {
  return new Promise((wake) => setTimeout(wake, ms));
}

/** One token's access to one space. With no space, paths start at `/v1/spaces`. */
export class Client {
  constructor(
    readonly space: string | undefined,
    readonly token: string,
    private readonly onSignedOut?: () => void,
    private readonly base = "v1/spaces",
  ) {}

  url(path: string[], query: Query = {}): URL {
    const parts = this.space === undefined ? path : [this.space, ...path];
    // A browser would resolve these, and call another route.
    if (parts.some((part) => /^\.{0,2}$/.test(part))) {
      throw new ApiError(400, "invalid_field", "an id can't be empty, `.` or `..` here");
    }
    const url = new URL([this.base, ...parts.map(encodeURIComponent)].join("/"), ROOT);
    for (const [name, value] of Object.entries(query)) {
      if (value !== undefined && value !== null && value !== "") url.searchParams.append(name, String(value));
    }
    return url;
  }

  /** All the tries of a POST have one idempotency key, so it acts once. */
  async send(method: string, path: string[], { body, query, accept, signal }: Options = {}): Promise<Response> {
    // No token has other characters, and `Headers` would throw at them.
    if (/[^!-~]/.test(this.token)) throw new ApiError(401, "unauthorized", "that is not a token");
    const headers = new Headers(this.token ? { authorization: `Bearer ${this.token}` } : {});
    if (method === "POST") headers.set("idempotency-key", randomId());
    if (accept) headers.set("accept", accept);
    const isFile = body instanceof Blob;
    const [url, content] = [this.url(path, query), isFile ? body : body ? JSON.stringify(body) : null];
    for (let tries = 1; ; tries++) {
      const until = signal ?? (isFile ? null : AbortSignal.timeout(TIMEOUT_MS));
      const response = await fetch(url, { method, headers, body: content, signal: until }).catch(() => undefined);
      if (response?.ok) return response;
      const error = await refusal(response);
      if (error.status === 401) this.onSignedOut?.();
      const pauseS = Number(response?.headers.get("retry-after") ?? tries / 4);
      const mayPass = [0, 502, 503, 504].includes(error.status) || error.code === "rate_limited";
      if (!mayPass || tries === MAX_TRIES || pauseS > LONGEST_PAUSE_S || signal?.aborted) throw error;
      await sleep(pauseS * 1000);
    }
  }

  private async json<T>(method: string, path: string[], options: Options): Promise<T> {
    const response = await this.send(method, path, options);
    return response.status === 204 ? (undefined as T) : response.json();
  }

  get<T>(path: string[], query?: Query): Promise<T> {
    return this.json("GET", path, { query });
  }

  put<T>(path: string[], body: object, query?: Query): Promise<T> {
    return this.json("PUT", path, { body, query });
  }

  post<T>(path: string[], body: object = {}, query?: Query): Promise<T> {
    return this.json("POST", path, { body, query });
  }

  /** What is gone already counts as deleted. */
  async delete(path: string[], query?: Query): Promise<void> {
    await this.send("DELETE", path, { query }).catch(ifMissing);
  }

  /** A list's pages, until there are `most` items or more. */
  async all<T>(path: string[], most = 1000): Promise<T[]> {
    const items: T[] = [];
    for (let cursor: Page<T>["cursor"]; cursor !== null && items.length < most; ) {
      const page: Page<T> = await this.get(path, { limit: 1000, cursor });
      items.push(...page.items);
      cursor = page.cursor ?? null;
    }
    return items;
  }
}

async function refusal(response: Response | undefined): Promise<ApiError> {
  if (!response) return new ApiError(0, "unreachable", "the server can't be reached");
  const problem: { code?: string; detail?: string; pointer?: string } = await response.json().catch(() => ({}));
  const detail = problem.detail ?? `the server answered ${response.status}`;
  return new ApiError(response.status, problem.code ?? "unreachable", detail, problem.pointer);
}
