import type { Call, CallOptions } from "./call.js";
import type { Credential } from "./credential.js";
import { Operations } from "./generated/operations.js";
import type { InboxPage, Item, QueryFields, Select, ValueCount } from "./generated/types.js";
import { Notifications } from "./inbox/notifications.js";
import { type InboxOptions, inboxPages } from "./inbox/pages.js";
import { liveMap, type MapOptions, type MapUpdate } from "./live-map.js";
import { type Listing, listing, type Page } from "./paging.js";
import { pauseMs } from "./retries.js";
import { type ClientOptions, Transport } from "./transport.js";

/** Which publications a query is about. */
export type Search = Pick<QueryFields, "q" | "topic" | "filter" | "at">;

/** One token's access to one space. */
export class Waypost extends Operations {
  constructor(options: ClientOptions, credential?: Credential) {
    super(new Transport(options, credential));
  }

  /** A client like this one, but for what is given: another space, say. Another token is not renewed as this one is. */
  with(options: Partial<ClientOptions>): Waypost {
    const { options: own, credential } = this.transport;
    if ("token" in options) return new Waypost({ ...own, renewToken: undefined, ...options });
    return new Waypost(
      { ...own, token: credential.token, ...options },
      "renewToken" in options ? undefined : credential,
    );
  }

  /** An inbox's notifications and gaps, in order and each once, for ever. */
  notifications(options: InboxOptions = {}): Notifications {
    return new Notifications(this.transport, options);
  }

  /** The same a page at a time, with `last_seq` and `read_seq`. A page may be empty, and each connection gives one. */
  inboxPages(options: InboxOptions = {}): AsyncGenerator<InboxPage, void> {
    return inboxPages(this.transport, options);
  }

  /** Everyone in sight and then their moves, for ever. */
  liveMap(options: MapOptions = {}): AsyncGenerator<MapUpdate, void> {
    return liveMap(this.transport, options);
  }

  /** A `query` for the publications themselves, newest first. */
  queryItems(
    body: Omit<QueryFields, "select"> = {},
    options?: CallOptions,
  ): Listing<Item, Page<Item> & { total: number }> {
    return listing(this.transport, { method: "POST", path: ["query"], body, isRepeatable: true }, options);
  }

  /** A `query` for how many publications there are, or with `of`, how many distinct values they have. */
  async queryCount({ of, ...search }: Search & Pick<Select, "of"> = {}, options?: CallOptions): Promise<number> {
    return ((await this.query({ ...search, select: { as: "count", of } }, options)) as { count: number }).count;
  }

  /** A `query` for an attribute's values, highest count first. */
  async queryValues(search: Search, select: Omit<Select, "as">, options?: CallOptions): Promise<ValueCount[]> {
    const found = await this.query({ ...search, select: { ...select, as: "values" } }, options);
    return (found as { values: ValueCount[] }).values;
  }

  /** For a loop of the caller's own: how long this client would wait after so many failures, the last being `error`. */
  pauseMs(failures: number, error?: unknown): number {
    return pauseMs(this.transport.retries, failures, error);
  }

  /** Any call, such as one of an import's plan. The caller reads the body, or cancels it. */
  request(call: Call, options?: CallOptions): Promise<Response> {
    return this.transport.response(call, options);
  }
}
