const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 8000;

/** With jitter, so that a crowd does not come back at once after a restart. */
export function pauseMs(failures: number): number {
  return Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** failures) * (0.5 + Math.random() / 2);
}
