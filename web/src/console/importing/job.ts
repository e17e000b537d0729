// The import that is being saved. The server plans the calls and the page makes them, whichever screen is shown.

import { signal } from "@preact/signals";
import type { BadRow, ImportPlan, PlannedCall, WaypostError } from "waypost";
import { api, session } from "../session";
import { inParallel, isRefusal, sendAll } from "./calls";
import { FILES_IN_FLIGHT, type MatchedWork, type Matches, saveMedia, toUpload } from "./media";

export interface Job {
  fileName: string;
  isCollection: boolean;
  /** Calls and files. */
  total: number;
  done: number;
  changes: number;
  files: number;
  failed: BadRow[];
  warnings: string[];
  isSaving: boolean;
  error?: unknown;
  stop(): void;
}

/** It stays after the import has ended, until its outcome has been seen. */
export const job = signal<Job | undefined>(undefined);

/** Counts up when an import ends. A screen that lists what an import changes loads again then. */
export const importsEnded = signal(0);

export function countSteps(plan: ImportPlan, matches: Matches | undefined): number {
  return plan.stages.flat().length + (matches?.works.flatMap(toUpload).length ?? 0);
}

export function forgetEndedJob(): void {
  if (!job.value?.isSaving) job.value = undefined;
}

export async function startJob(fileName: string, plan: ImportPlan, matches: Matches | undefined): Promise<void> {
  if (job.value?.isSaving) return;
  const [client, stop, listeners] = [api(), new AbortController(), new AbortController()];
  const state: Job = {
    fileName,
    isCollection: "works" in plan.changes,
    total: countSteps(plan, matches),
    done: 0,
    changes: 0,
    files: 0,
    failed: [...plan.failed],
    warnings: [...(matches?.warnings ?? []), ...plan.warnings],
    isSaving: true,
    stop: () => stop.abort(),
  };
  const advance = (steps: number): void => {
    state.done += steps;
    job.value = { ...state };
  };
  const record = (results: [PlannedCall, WaypostError | undefined][]): void => {
    for (const [{ row = "", path }, error] of results) {
      // A 404 means that the record was deleted meanwhile, or that its user was refused.
      if (error && error.status !== 404 && !isRefusal(error)) throw error;
      if (error) state.failed.push({ row, cause: `“${path.at(-1)}” was refused: ${error.message}` });
      else state.changes += 1;
    }
    advance(results.length);
  };
  const send = async (stage: PlannedCall[]): Promise<void> => {
    const prunesPlaces = stage.some(({ method, path }) => method === "DELETE" && path[0] === "places");
    if (!prunesPlaces || state.failed.length === 0) return sendAll(client, stage, record, stop.signal);
    state.warnings.unshift("no place was removed, because a row failed");
    advance(stage.length);
  };
  const upload = async (work: MatchedWork): Promise<void> => {
    const [count, warnings] = [toUpload(work).length, await saveMedia(client, work)];
    state.files += count - warnings.length;
    state.warnings.unshift(...warnings);
    advance(count);
  };

  advance(0);
  addEventListener("beforeunload", (event) => event.preventDefault(), listeners);
  const unsubscribe = session.subscribe((signedIn) => signedIn || stop.abort());
  try {
    for (const stage of plan.stages) await send(stage);
    const works = matches?.works.filter((work) => toUpload(work).length > 0) ?? [];
    await inParallel(works, FILES_IN_FLIGHT, upload, stop.signal);
  } catch (error) {
    state.error = error;
  }
  listeners.abort();
  unsubscribe();
  job.value = { ...state, isSaving: false };
  importsEnded.value += 1;
}
