/** Sends writes to different documents at once, so that they share one round trip to the server. */

/** Throws the first failure only once all have ended, so that a retry overlaps none of them. */
export async function together<One, Result>(
  all: Iterable<One>,
  work: (one: One) => Promise<Result>,
): Promise<Result[]> {
  const running = [...all].map(async (one) => work(one));
  await Promise.allSettled(running);
  return Promise.all(running);
}
