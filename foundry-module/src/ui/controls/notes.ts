/** Paragraphs that explain or warn. Each draws nothing when it has no words. */

import { html } from "lit-html";

export const hint = (words: string | null | undefined): unknown =>
  words && html`<p class="sa-hint">${words}</p>`;

export const note = (words: string): unknown => words && html`<p class="sa-note">${words}</p>`;

export const errorNote = (words: string | null): unknown =>
  words && html`<p class="sa-note sa-bad" role="alert">${words}</p>`;
