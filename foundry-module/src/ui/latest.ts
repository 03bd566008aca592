/** Keeps something fetched up to date, with at most one request under way. */
export class Latest {
  #running: Promise<void> | null = null;
  #stale = false;

  /** `fetch` must handle its own failures. */
  constructor(private readonly fetch: () => Promise<void>) {}

  /** Resolves once a fetch that began after this call has finished. */
  refresh(): Promise<void> {
    this.#stale = true;
    this.#running ??= this.#run();
    return this.#running;
  }

  async #run(): Promise<void> {
    try {
      // Changes come in bursts, such as one for each token of a selection.
      await Promise.resolve();
      while (this.#stale) {
        this.#stale = false;
        await this.fetch();
      }
    } finally {
      this.#running = null;
    }
  }
}
