import { type ClientOptions, Waypost } from "waypost";

/** Both pages lie beside the API's root, whatever path a proxy puts before it. */
export const ROOT = new URL(".", location.href);

/** Someone is waiting, and can try again. */
const RETRIES = { tries: 3, longestRetryAfterMs: 2000 };

export function connect(options: Omit<ClientOptions, "url">): Waypost {
  return new Waypost({ url: ROOT, retries: RETRIES, ...options });
}
