// The route is the address's fragment, `#screen?name=value`. A fragment reaches no server's log.

import { signal } from "@preact/signals";

export interface Route {
  screen: string;
  params: Record<string, string | undefined>;
}

function read(): Route {
  const [, screen = "", query] = /^#([^?]*)(.*)$/s.exec(location.hash) ?? [];
  return { screen, params: Object.fromEntries(new URLSearchParams(query)) };
}

export const route = signal(read());

addEventListener("hashchange", () => {
  route.value = read();
});

export function href(screen: string, params: Route["params"] = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => !!entry[1]);
  return given.length > 0 ? `#${screen}?${new URLSearchParams(given)}` : `#${screen}`;
}

export function go(screen: string, params?: Route["params"]): void {
  location.hash = href(screen, params);
}

/** Leaves no entry in the history. */
export function replace(screen: string, params?: Route["params"]): void {
  history.replaceState(null, "", href(screen, params));
  route.value = read();
}
