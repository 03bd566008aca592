/** The firing range: the bridge's own page, paired by the token in its address. */

import { html, render } from "lit-html";
import type { Encounter } from "./game/game";
import { rangeWords } from "./i18n";
import { Page } from "./page";

const choices = new URLSearchParams(location.hash.slice(1));
const language = choices.get("lang") ?? navigator.language;

function remember(key: string, value: string): void {
  choices.set(key, value);
  history.replaceState(null, "", `#${choices}`);
}

function followTheme(): void {
  const light = matchMedia("(prefers-color-scheme: light)");
  light.onchange = () => {
    document.documentElement.className = light.matches ? "theme-light" : "theme-dark";
  };
  light.dispatchEvent(new Event("change"));
}

function explain(key: "no_link" | "no_encounters"): void {
  const why = rangeWords(language).t(key);
  const page = html`<section class="welcome"><h2>Sidearm</h2><p role="alert">${why}</p></section>`;
  render(page, document.body);
}

async function start(): Promise<void> {
  const token = choices.get("token");
  if (!token) return explain("no_link");
  const encounters: Encounter[] = await fetch("encounters.json")
    .then((response) => response.json())
    .catch(() => []);
  const encounter = encounters.find(({ id }) => id === choices.get("encounter")) ?? encounters[0];
  if (!encounter) return explain("no_encounters");
  const url = new URL(".", location.href).href.replace(/^http/, "ws");
  new Page({ encounters, encounter, pairing: { url, token }, language, remember });
}

followTheme();
// A new link pasted over this one changes only the fragment.
addEventListener("hashchange", () => location.reload());
void start();
