/** Two ways of listening to Foundry's hooks: for a while, and once for a burst of them. */

/** Runs `work`, and listens to a hook until that ends. */
export async function whileListening<Name extends Hooks.HookName, Value>(
  name: Name,
  listener: Hooks.Function<Name>,
  work: () => Promise<Value>,
): Promise<Value> {
  const hook = Hooks.on(name, listener);
  try {
    return await work();
  } finally {
    Hooks.off(name, hook);
  }
}

/** Makes a listener that runs `work` once, however often it is called before `later` calls back. */
export function oncePerBurst(work: () => void, later: (run: () => void) => unknown): () => void {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    later(() => {
      due = false;
      work();
    });
  };
}
