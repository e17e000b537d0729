import { WaypostError } from "waypost";
import { words } from "./words";

/** Its message is already in the visitor's words. */
export class Mistake extends Error {}

export function explain(error: unknown): string {
  if (error instanceof Mistake) return error.message;
  const byCode: Record<string, string | undefined> = words.errors;
  const known = error instanceof WaypostError ? byCode[error.code] : undefined;
  return known ?? words.otherError({ detail: error instanceof Error ? error.message : String(error) });
}
