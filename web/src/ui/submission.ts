import { type CallOptions, hasStatus, randomId, WaypostError } from "waypost";

const isKeyReused = (error: unknown): boolean =>
  error instanceof WaypostError && error.code === "idempotency_key_reused";

/**
 * All the tries to send one draft. An answer can be lost after the server has acted, so every try has the same key.
 * `Form` hands one to `onSubmit`, and starts another once that succeeds. Create a record with `create`, or use `key` as
 * the id of a record that is saved with PUT.
 */
export class Submission {
  key = randomId();
  /** The body of each try that the server may have accepted. */
  private bodies: unknown[] = [];

  /**
   * Creates one record, however often it is called. If an earlier try created it from a body that has been edited
   * since, `revise` must bring the record up to date.
   */
  async create<Body, Made>(
    body: Body,
    post: (body: Body, options: CallOptions) => Promise<Made>,
    revise: (made: Made) => Promise<Made>,
  ): Promise<Made> {
    const options = { idempotencyKey: this.key };
    this.bodies.unshift(body);
    for (const each of this.bodies as Body[]) {
      const made = await post(each, options).catch((error: unknown) => {
        if (isKeyReused(error)) return undefined;
        if (hasStatus(error, 400)) this.bodies = this.bodies.filter((other) => other !== each);
        // The server answers 404 to this key from now on, if its record has been deleted.
        if (hasStatus(error, 404)) this.restart();
        throw error;
      });
      if (made !== undefined) return each === body ? made : revise(made);
    }
    // The key was used under another token, as after signing in again.
    this.restart();
    return this.create(body, post, revise);
  }

  restart(): void {
    [this.key, this.bodies] = [randomId(), []];
  }
}
