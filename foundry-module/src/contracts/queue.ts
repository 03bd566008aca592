/** Runs jobs one after another. A job that fails does not hold up the next. */
export class Queue {
  private tail: Promise<unknown> = Promise.resolve();

  add<Value>(job: () => Promise<Value>): Promise<Value> {
    const done = this.tail.then(job);
    this.tail = done.catch(() => {});
    return done;
  }
}
