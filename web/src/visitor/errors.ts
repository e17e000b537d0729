import { WaypostError } from "waypost";
import { words } from "./words";

/** Its message is already in the visitor's words. */
export class Mistake extends Error {}

export function explain(error: unknown): string {
  if (error instanceof Mistake) return error.message;
  const known = error instanceof WaypostError ? words.errors[error.code] : undefined;
  return known ?? words.otherError(error instanceof Error ? error.message : String(error));
}
