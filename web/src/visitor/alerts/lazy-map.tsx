import type { ComponentChildren, JSX } from "preact";
import { useLoad } from "../../ui/load";
import { Await } from "../../ui/states";

/** The map's library is several times the size of the app, so it loads only when a map is opened. */
export function LazyMap({ children }: { children: (maps: typeof import("./map")) => ComponentChildren }): JSX.Element {
  return <Await of={useLoad(() => import("./map"))}>{children}</Await>;
}
