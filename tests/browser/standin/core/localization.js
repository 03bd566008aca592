// `game.i18n`.

import { expandObject, getProperty, merged } from "./objects.js";
import { packages, session } from "./server.js";
import { strict } from "./strict.js";

async function translationsFor(lang) {
  let words = {};
  for (const { folder, languages = [] } of packages) {
    for (const { path } of languages.filter((language) => language.lang === lang)) {
      const response = await fetch(`${folder}/${path}`);
      // Keys are expanded, so "a.b" and "a.b.c" cannot both be texts: that throws, as in Foundry.
      words = merged(words, expandObject(await response.json()));
    }
  }
  return words;
}

export async function loadTranslations() {
  i18n.translations = await translationsFor(i18n.lang);
  if (i18n.lang !== "en") i18n._fallback = await translationsFor("en");
  document.documentElement.lang = i18n.lang;
}

const textIn = (words, key) => {
  const text = getProperty(words, key);
  return typeof text === "string" ? text : undefined;
};

export const i18n = strict("game.i18n", {
  lang: session.language,
  translations: {},
  _fallback: {},
  has: (key, fallback = true) =>
    textIn(i18n.translations, key) !== undefined ||
    (fallback && textIn(i18n._fallback, key) !== undefined),
  localize: (key) => textIn(i18n.translations, key) ?? textIn(i18n._fallback, key) ?? key,
  format: (key, data = {}) => i18n.localize(key).replace(/{([^}]+)}/g, (_, name) => data[name]),
});
