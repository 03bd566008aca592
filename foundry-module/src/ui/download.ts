/** Hands the browser a scenario file to save. */
export function downloadScenario(title: string, toml: string): void {
  const href = URL.createObjectURL(new Blob([toml], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: `${title}.toml` }).click();
  // The download has started by then.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
