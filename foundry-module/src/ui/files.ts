/** Takes files from the user's computer, and hands files to it. */

/** Hands the browser a scenario file to save. */
export function downloadScenario(title: string, toml: string): void {
  const href = URL.createObjectURL(new Blob([toml], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${title}.toml` }).click();
  // The download has started by then.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Reads a file as the bridge takes it. */
export async function base64Of(file: Blob): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
