import type { Call, CallOptions } from "./call.js";
import type { Transport } from "./transport.js";

export interface Page<T> {
  items: T[];
  /** Null on the last page. */
  cursor?: string | null;
}

/** Await it for the first page, or iterate over it for the items of every page. */
export interface Listing<T, P extends Page<T> = Page<T>> extends Promise<P>, AsyncIterable<T> {
  /** The items of every page, or the first `most`. */
  all(most?: number): Promise<T[]>;
}

/** The cursor goes in the call's body if it has one, and otherwise in its query. */
export function listing<T, P extends Page<T>>(transport: Transport, call: Call, options?: CallOptions): Listing<T, P> {
  const [first, part] = [transport.json<P>(call, options), call.body ? ("body" as const) : ("query" as const)];

  async function* items(): AsyncGenerator<T> {
    for (let page = await first; ; ) {
      yield* page.items;
      if (!page.cursor) return;
      page = await transport.json<P>({ ...call, [part]: { ...call[part], cursor: page.cursor } }, options);
    }
  }

  async function all(most = Infinity): Promise<T[]> {
    const gathered: T[] = [];
    for await (const item of items()) if (gathered.push(item) >= most) break;
    return gathered.slice(0, most);
  }

  return Object.assign(first, { all, [Symbol.asyncIterator]: items });
}
