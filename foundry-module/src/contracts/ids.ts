/** The ids of calls and actions. */

/** Makes an id. `crypto.randomUUID` is missing on the plain-http pages of a home network. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Starts an action's id with its sender's, so that nobody can reuse or block another user's. */
export function actionId(sender: string, call: string): string {
  return `${sender}-${call}`;
}
