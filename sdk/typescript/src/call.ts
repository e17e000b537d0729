// One call, and how it becomes a request.

import { WaypostError } from "./errors.js";

export type Bytes = Blob | ArrayBuffer | Uint8Array | string;

export interface Call {
  method: string;
  /** Segments, which are percent-encoded here. They go below the space, unless `isGlobal`. */
  path: string[];
  isGlobal?: boolean;
  query?: object | undefined;
  body?: object | undefined;
  bytes?: Bytes;
  takesKey?: boolean;
  /** A POST that is safe to repeat without a key. */
  isRepeatable?: boolean;
}

/** Holds the ETag of one record. Start with `{}`. */
export interface ETag {
  value?: string | undefined;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  /** For each try, in place of the client's. */
  timeoutMs?: number | undefined;
  /** For a POST that must act once even if the program starts again. By default each call has a random one. */
  idempotencyKey?: string | undefined;
  /** The answer's ETag goes into it, and a PUT, PATCH or DELETE is refused with 412 unless the record still has it. */
  etag?: ETag | undefined;
  /** Further ones, such as `range`. */
  headers?: Record<string, string> | undefined;
}

/** `crypto.randomUUID` needs HTTPS in a browser. */
export function randomId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** What follows a base URL. */
export function targetOf({ path, isGlobal, query = {} }: Call, space: string): string {
  const segments = isGlobal ? path : ["v1", "spaces", space, ...path];
  const search = new URLSearchParams();
  for (const [name, given] of Object.entries(query)) {
    for (const value of [given ?? []].flat()) search.append(name, String(value));
  }
  return [segments.map(encoded).join("/"), search.toString()].filter(Boolean).join("?");
}

function encoded(segment: string): string {
  // `fetch` would resolve the dots, and call another route. Half of a surrogate pair has no encoding.
  if (/^\.{0,2}$|\p{Surrogate}/u.test(segment)) {
    const detail = `the id ${JSON.stringify(segment)} can't go in a path: it is empty, \`.\`, \`..\` or not Unicode`;
    throw new WaypostError({ status: 0, code: "invalid_field", detail });
  }
  return encodeURIComponent(segment);
}

/** It is made once for all the tries of a call, so they share an idempotency key. */
export function requestOf(call: Call, options: CallOptions): RequestInit {
  const headers = new Headers(options.headers);
  if (call.takesKey) headers.set("idempotency-key", options.idempotencyKey ?? randomId());
  if (options.etag?.value && call.method !== "GET") headers.set("if-match", options.etag.value);
  if (call.body) headers.set("content-type", "application/json");
  const body = call.body ? JSON.stringify(call.body) : ((call.bytes ?? null) as BodyInit | null);
  return { method: call.method, headers, body };
}

export function withToken(request: RequestInit, token: string | undefined): RequestInit {
  // No token has other characters, and `Headers` would throw at them, with the token in its message.
  if (/[^!-~]/.test(token ?? "")) {
    throw new WaypostError({ status: 401, code: "unauthorized", detail: "that is not a token" });
  }
  const headers = new Headers(request.headers);
  if (token) headers.set("authorization", `Bearer ${token}`);
  return { ...request, headers };
}
