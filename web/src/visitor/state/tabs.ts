// Chooses the one tab that holds the visitor's open streams. A camera opens each scanned code in a new tab, and the
// server allows a member only a few streams.

import { effect, signal, untracked } from "@preact/signals";
import { space } from "../space";

/** Visible tabs wait up to this long, at random, before one takes over from a tab that has gone. */
const TAKEOVER_MS = 500;

const channel = new BroadcastChannel(`waypost.tabs.${space}`);
/** When this tab was last chosen. The fraction breaks a tie. */
let chosenAt = 0;
let takeover: ReturnType<typeof setTimeout> | undefined;

/** Whether this is the visible tab that the visitor used last. */
export const isActiveTab = signal(false);

function activate(): void {
  if (document.hidden || isActiveTab.peek()) return;
  chosenAt = Date.now() + Math.random();
  channel.postMessage(chosenAt);
  isActiveTab.value = true;
}

/** A hidden tab may be frozen before it hears of the next one, so it lets go at once. */
function release(): void {
  if (isActiveTab.peek()) channel.postMessage(null);
  isActiveTab.value = false;
}

channel.onmessage = ({ data: otherChosenAt }: MessageEvent<number | null>): void => {
  clearTimeout(takeover);
  if (otherChosenAt === null) takeover = setTimeout(activate, Math.random() * TAKEOVER_MS);
  else if (otherChosenAt > chosenAt) isActiveTab.value = false;
};
document.addEventListener("visibilitychange", () => (document.hidden ? release() : activate()));
addEventListener("pagehide", release);
for (const use of ["pageshow", "focus", "pointerdown", "keydown"]) addEventListener(use, activate);
activate();

/** Calls `start` each time this tab becomes the active one, with a signal for when that ends. Returns a way to stop. */
export function whileActive(start: (signal: AbortSignal) => void): () => void {
  return effect(() => {
    if (!isActiveTab.value) return;
    const turn = new AbortController();
    untracked(() => start(turn.signal));
    return () => turn.abort();
  });
}
