// The space that this page shows, and its settings for the app.

import type { AppSettings } from "waypost";
import { route } from "../ui/route";
import { connect } from "../ui/server";
import { sleep } from "../ui/sleep";
import { keep, recall } from "../ui/stored";

/** How long a start waits for fresh settings when it has the last ones. */
const PATIENCE_MS = 1500;

export const space = route.value.params.space ?? recall<string>("localStorage", "space") ?? "default";

async function loadSettings(): Promise<AppSettings> {
  const last = recall<AppSettings>("localStorage", `app.${space}`);
  const fresh = connect({ space, retries: { tries: 1 } })
    .getApp()
    .then((app) => {
      keep("localStorage", `app.${space}`, app);
      return app;
    })
    .catch(() => last ?? {});
  return last ? Promise.race([fresh, sleep(PATIENCE_MS).then(() => last)]) : fresh;
}

/** Fixed for the page's life. */
export const settings = await loadSettings();
