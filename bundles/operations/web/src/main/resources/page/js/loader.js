// Fetches what a panel shows, so that the panel never shows one subject under the name of another.

export class Loader {
  #subject;
  #version;
  #draw;
  #result = {};
  #latestCall = 0;

  /**
   * Calls `draw` with `{ value, failure }` at once, and again if `load` had to be called. A new subject has neither
   * until then, while a new version of the same subject keeps the old value. The next call retries a failed load.
   */
  async show({ subject, version, load, draw }) {
    const known = subject === this.#subject && version === this.#version;
    if (subject !== this.#subject) {
      this.#result = {};
    }
    [this.#subject, this.#version, this.#draw] = [subject, version, draw];
    draw(this.#result);
    if (known) {
      return;
    }
    const call = ++this.#latestCall;
    const result = await load().then(
      (value) => ({ value }),
      (error) => ({ failure: error.message }),
    );
    if (call === this.#latestCall) {
      this.#result = result;
      this.#version = result.failure ? undefined : version;
      this.#draw(result);
    }
  }

  /** Drops the subject, and any answer that is on its way. */
  cancel() {
    this.#subject = undefined;
    this.#latestCall++;
  }
}

/** What to say while there is no value. */
export const whyMissing = (failure) => (failure ? `Cannot be loaded: ${failure}.` : "Loading…");
