/** `crypto.randomUUID` is missing on the plain-http pages of a home network. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The id starts with the sender's, so that nobody can reuse or block another user's action id. */
export function actionId(sender: string, call: string): string {
  return `${sender}-${call}`;
}
