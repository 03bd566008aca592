/** The table's one queue. It outlives a lease, so a write in flight ends before the next begins. */
export class Queue {
  private tail: Promise<unknown> = Promise.resolve();

  add<Value>(job: () => Promise<Value>): Promise<Value> {
    const done = this.tail.then(job);
    this.tail = done.catch(() => {});
    return done;
  }
}
