/** `crypto.randomUUID` is missing on the plain-http pages of a home network. */
export function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A sender picks only the tail, and so can neither reach nor forestall another's action. */
export function actionId(sender: string, call: string): string {
  return `${sender}-${call}`;
}
