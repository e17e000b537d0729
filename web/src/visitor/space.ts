// The space that this page shows, and its settings for the app.

import { route } from "../ui/route";
import { connect } from "../ui/server";
import { sleep } from "../ui/sleep";
import { keep, recall } from "../ui/stored";

/** How long a start waits for fresh settings when it has the last ones. */
const PATIENCE_MS = 1500;

export interface App {
  name?: string;
  logo?: string;
  color?: string;
  languages?: string[];
  screens?: string[];
  words?: Record<string, Record<string, string>>;
}

/** An installed app starts at `?space=`. */
export const space =
  route.value.params.space ??
  new URLSearchParams(location.search).get("space") ??
  recall<string>("localStorage", "space") ??
  "default";

async function loadSettings(): Promise<App> {
  const last = recall<App>("localStorage", `app.${space}`);
  const fresh = connect({ space, retries: { tries: 1 } })
    .request({ method: "GET", path: ["app"] })
    .then(async (response) => {
      const app: App = await response.json();
      keep("localStorage", `app.${space}`, app);
      return app;
    })
    .catch(() => last ?? {});
  return last ? Promise.race([fresh, sleep(PATIENCE_MS).then(() => last)]) : fresh;
}

/** Fixed for the page's life. */
export const settings = await loadSettings();
