import { signal } from "@preact/signals";
import type { Loaded } from "../../ui/load";

/** Something of the visitor's that many screens show. Reading it in a component follows its changes. */
export class Shared<T> implements Loaded<T> {
  private readonly state = signal<{ value?: T | undefined; error?: unknown }>({});
  private asked = 0;
  private shown = 0;

  constructor(private readonly load: () => Promise<T>) {}

  get value(): T | undefined {
    return this.state.value.value;
  }

  get error(): unknown {
    return this.state.value.error;
  }

  /** Outdates any load that is under way. */
  set(value: T): void {
    this.shown = ++this.asked;
    this.state.value = { value };
  }

  readonly reload = async (): Promise<void> => {
    const round = ++this.asked;
    const outcome = await this.load().then(
      (value) => ({ value }),
      (error: unknown) => ({ value: this.state.peek().value, error }),
    );
    // Not only the latest, since on a slow line another may always have been asked for meanwhile.
    if (round < this.shown) return;
    this.shown = round;
    this.state.value = outcome;
  };
}
