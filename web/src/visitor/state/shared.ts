import { signal } from "@preact/signals";
import type { Loaded } from "../../ui/load";

/** Something of the visitor's that many screens show. Reading it in a component follows its changes. */
export class Shared<T> implements Loaded<T> {
  private readonly state = signal<{ value?: T | undefined; error?: unknown }>({});
  private round = 0;

  constructor(private readonly load: () => Promise<T>) {}

  get value(): T | undefined {
    return this.state.value.value;
  }

  get error(): unknown {
    return this.state.value.error;
  }

  /** Outdates any load that is under way. */
  set(value: T): void {
    this.round++;
    this.state.value = { value };
  }

  readonly reload = async (): Promise<void> => {
    const round = ++this.round;
    const outcome = await this.load().then(
      (value) => ({ value }),
      (error: unknown) => ({ value: this.state.peek().value, error }),
    );
    if (round === this.round) this.state.value = outcome;
  };
}
