/** A card as a chat message stores it: plain HTML that reads well with the module off. */

import type { Card, CardLine, CardRoll } from "../../contracts/wire";
import type { Words } from "../i18n";
import type { Badge } from "./posted";

/** A host makes links of `[[…]]`, `@UUID[…]` and addresses, but only within one text node. */
const LINK_MARKS = /[[@]|:(?=\/\/)|(?<=www)\./gi;

/** Escapes text, so that it shows as it was typed. */
export function asTyped(words: string): string {
  return words
    .replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`)
    .replace(LINK_MARKS, "<span>$&</span>");
}

function dice({ number }: Words, roll: CardRoll): string {
  const faces = roll.faces.map((face, index) => (roll.counted[index] ? face : `<s>${face}</s>`));
  const bonus = roll.bonus ? ` ${number(roll.bonus, true)}` : "";
  const total = roll.total === null ? "" : ` ${roll.tally === "count" ? "→" : "="} ${roll.total}`;
  return `: ${faces.join(", ")}${bonus}${total}`;
}

function item(words: Words, line: CardLine): string {
  const said = asTyped(words.say(line.text));
  const value = line.value === null ? "" : ` ${words.number(line.value, true)}`;
  const roll = line.roll ? dice(words, line.roll) : "";
  return `${line.kind === "result" ? `<strong>${said}</strong>` : said}${value}${roll}`;
}

export function cardHtml(words: Words, card: Card | null, badge: Badge | null): string {
  const mark = badge ? `<p><strong>${asTyped(words.t(`card.${badge}`))}</strong></p>` : "";
  return mark + contents(words, card);
}

function contents(words: Words, card: Card | null): string {
  if (!card) return `<p>${asTyped(words.t("card.gm_only"))}</p>`;
  const shown = card.lines.filter((line) => !line.private);
  const brief = shown.filter(({ kind }) => kind === "result" || kind === "roll");
  const full = shown.map((line) => {
    const rule = line.rule ? ` (${asTyped(line.rule)})` : "";
    return `<li>${item(words, line)}${rule}</li>`;
  });
  return [
    `<p><strong>${asTyped(words.say(card.title))}</strong></p>`,
    `<p>${brief.map((line) => item(words, line)).join("<br>")}</p>`,
    card.ruled ? `<p><em>${asTyped(words.t("card.ruled"))}</em></p>` : "",
    `<details><summary>${asTyped(words.t("card.details"))}</summary>`,
    `<ul>${full.join("")}</ul></details>`,
  ].join("");
}
