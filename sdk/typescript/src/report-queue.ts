// Location reports that wait while the server can't be reached.

import { randomId } from "./call.js";
import type { Waypost } from "./client.js";
import { hasStatus, isFinal, WaypostError } from "./errors.js";
import type { ReportFields } from "./generated/types.js";
import { abortOnWaking, childOf, sleep } from "./waiting.js";

export type StampedReport = ReportFields & { at: string };

/** Plain JSON. */
export interface QueuedReport {
  report: StampedReport;
  /** The idempotency key of the call that it was first sent in, with all the others that have this key. */
  key?: string | undefined;
}

export interface QueueOptions {
  /** Whose they are, such as `me`. Without it they are a service's: each has a `user`, and they go in batches. */
  user?: string | undefined;
  /** Past this many, the oldest is dropped. By default, 10,000. */
  capacity?: number | undefined;
  /** What `save` gave. */
  saved?: QueuedReport[] | undefined;
  /** If false, nothing is sent until `flush` is called. */
  autoFlush?: boolean | undefined;
  /** Stops the sending, for good. */
  signal?: AbortSignal | undefined;
  /** Called whenever `save` would give something else. */
  onChange?: (() => void) | undefined;
  onDropped?: ((report: StampedReport) => void) | undefined;
  onRefused?: ((report: StampedReport, error: WaypostError) => void) | undefined;
  /** An automatic flush failed, and the reports are kept. After 401, 403 or 404 it waits for the next `add`. */
  onError?: ((error: unknown) => void) | undefined;
}

const CAPACITY = 10_000;
const BATCH_SIZE = 500;

export class ReportQueue {
  /** Oldest first. */
  private waiting: QueuedReport[] = [];
  private batchSize: number;
  private flushing: Promise<void> | undefined;
  private isAutoFlushing = false;

  constructor(
    private readonly client: Waypost,
    private readonly options: QueueOptions = {},
  ) {
    const { user, capacity = CAPACITY, saved = [] } = options;
    if (!(capacity >= 1)) throw new RangeError("`capacity` must be 1 or more");
    this.batchSize = user === undefined ? BATCH_SIZE : 1;
    for (const entry of structuredClone(saved)) this.insert(entry);
    this.autoFlush();
  }

  get size(): number {
    return this.waiting.length;
  }

  /** A report with no `at` gets the present time. */
  add(report: ReportFields): void {
    // A copy, since a key stands for one body.
    this.insert({ report: { ...structuredClone(report), at: report.at ?? new Date().toISOString() } });
    this.options.onChange?.();
    this.autoFlush();
  }

  save(): QueuedReport[] {
    return structuredClone(this.waiting);
  }

  /** Sends until none waits. If the client gives up, this throws its error and the rest are kept. */
  flush(): Promise<void> {
    // It starts after the caller's turn, so that reports which are added together go together, in order of time.
    this.flushing ??= Promise.resolve().then(() => this.sendAll());
    return this.flushing;
  }

  private insert(entry: QueuedReport): void {
    const time = Date.parse(entry.report.at);
    if (Number.isNaN(time)) throw new TypeError(`a report's \`at\` is not a time: ${entry.report.at}`);
    if (this.options.user === undefined && !entry.report.user) {
      throw new TypeError("a report needs a `user`, since its queue has none");
    }
    this.waiting.splice(this.waiting.findLastIndex(({ report }) => Date.parse(report.at) <= time) + 1, 0, entry);
    const dropped = this.size > (this.options.capacity ?? CAPACITY) ? this.waiting.shift() : undefined;
    if (!dropped) return;
    this.forgetKey(dropped.key);
    this.options.onDropped?.(dropped.report);
  }

  /** For a batch that changes, which is then another call. */
  private forgetKey(key: string | undefined): void {
    if (key !== undefined) for (const entry of this.waiting) if (entry.key === key) entry.key = undefined;
  }

  private async autoFlush(): Promise<void> {
    const { autoFlush = true, signal, onError } = this.options;
    if (!autoFlush || this.isAutoFlushing) return;
    this.isAutoFlushing = true;
    for (let failures = 0; this.size > 0 && !signal?.aborted; ) {
      try {
        await this.flush();
      } catch (error) {
        if (!signal?.aborted) onError?.(error);
        if (!(error instanceof WaypostError) || isFinal(error)) break;
        const [pause, release] = childOf(signal);
        abortOnWaking(pause);
        await sleep(this.client.pauseMs(failures++, error), pause.signal);
        pause.abort();
        release();
      }
    }
    this.isAutoFlushing = false;
  }

  private async sendAll(): Promise<void> {
    try {
      while (this.size > 0) await this.sendOldest();
    } finally {
      this.flushing = undefined;
    }
  }

  private async sendOldest(): Promise<void> {
    const key = this.waiting[0]?.key ?? this.seal();
    const batch = this.waiting.filter((entry) => entry.key === key);
    let refusals: (WaypostError | undefined)[] = [];
    try {
      refusals = await this.send(batch, key);
    } catch (error) {
      if (!hasStatus(error, 400, 409, 413)) throw error;
      // Such a key was taken before, under another token.
      if (error.code !== "idempotency_key_reused") refusals = [error];
      // Halving finds the report at fault, or a size that the server takes.
      if (refusals.length > 0 && batch.length > 1) {
        this.batchSize = Math.ceil(batch.length / 2);
        return this.forgetKey(key);
      }
    }
    if (this.options.user === undefined) this.batchSize = Math.min(BATCH_SIZE, this.batchSize + 1);
    const sent = new Set(batch);
    this.waiting = this.waiting.filter((entry) => !sent.has(entry));
    this.options.onChange?.();
    for (const [index, { report }] of batch.entries()) {
      if (refusals[index]) this.options.onRefused?.(report, refusals[index]);
    }
  }

  /** Gives a key to the oldest reports that have none. */
  private seal(): string {
    const key = randomId();
    for (const entry of this.waiting.slice(0, this.batchSize)) {
      if (entry.key !== undefined) break;
      entry.key = key;
    }
    this.options.onChange?.();
    return key;
  }

  /** Gives the refusal of each report that has one. */
  private async send(batch: QueuedReport[], idempotencyKey: string): Promise<(WaypostError | undefined)[]> {
    const [{ user, signal }, reports] = [this.options, batch.map(({ report }) => report)];
    if (user !== undefined) {
      await this.client.reportLocation(user, reports[0], { idempotencyKey, signal });
      return [];
    }
    const { results } = await this.client.reportLocations({ reports }, { idempotencyKey, signal });
    return results.map((result) => ("error" in result ? new WaypostError(result.error) : undefined));
  }
}
