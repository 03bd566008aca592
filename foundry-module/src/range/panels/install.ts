/** Gets a GM from the range to Foundry: the manifest URLs, the zips, and a pairing code. */

import { html } from "lit-html";
import type { RangeWords } from "../i18n";

const PACKAGES = [
  { kind: "module", zip: "sidearm.zip" },
  { kind: "system", zip: "sidearm-basic.zip" },
] as const;

/** Asks the bridge for a code. It gives one only to a page on its own computer. */
async function pairingCode(token: string): Promise<string | null> {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch("pairing-code", { headers }).catch(() => null);
  return response?.ok ? response.text() : null;
}

/** Draws a button, and the panel that it opens. `token` is the one in the range's link. */
export function installPanel(token: string, { t }: RangeWords) {
  const showCode = async ({ target }: { target: Element }) => {
    const output = target.nextElementSibling as HTMLOutputElement;
    const code = await pairingCode(token);
    output.value = code ?? t("foundry.no_code");
    output.classList.toggle("code", code !== null);
  };
  const select = ({ target }: Event) => (target as HTMLInputElement).select();
  return html`<button name="install" popovertarget="install">${t("foundry.open")}</button>
    <section id="install" popover aria-label=${t("foundry.title")}>
      <h2>${t("foundry.title")}</h2>
      <p>${t("foundry.install")}</p>
      ${PACKAGES.map(
        ({ kind, zip }) => html`<p class="package">
          <label>${t(`foundry.${kind}`)}
            <input readonly value=${new URL(`${kind}.json`, location.href).href} @focus=${select}>
          </label>
          <a href=${zip} download>${zip}</a>
        </p>`,
      )}
      <p>${t("foundry.pair")}</p>
      <p><button name="code" @click=${showCode}>${t("foundry.new_code")}</button> <output></output></p>
      <button popovertarget="install" popovertargetaction="hide">${t("close")}</button>
    </section>`;
}
