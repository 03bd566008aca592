/** The card that sums up a combat. The GM's also counts what players were not shown. */

import { html, nothing, render, type TemplateResult } from "lit-html";
import type { Recap, Tally } from "../../contracts/wire";
import type { UiContext } from "../context";
import type { Words } from "../i18n";
import { createRoot } from "../panel";
import { marking } from "./portraits";
import { asTyped } from "./static";
import { whenSeen } from "./when-seen";

/** What a host keeps with the recap's chat message. All of it is public. */
export interface PostedRecap {
  scene: string;
  combat: string;
  recap: Recap;
}

const COLUMNS = ["hits", "dealt", "taken"] as const;

const figures = ({ shots, hits, dealt, taken }: Tally): string[] =>
  [shots && `${hits}/${shots}`, dealt, taken].map((figure) => String(figure || "–"));

const fateOf = ({ t }: Words, { down, fled }: Tally): string =>
  down ? t("card.down") : fled ? t("recap.fled") : "";

function extras({ t }: Words, tally: Tally): string {
  const counted = (["drops", "jams", "rounds"] as const).filter((key) => tally[key] > 0);
  return [
    ...counted.map((key) => t(`recap.${key}`, { count: tally[key] })),
    ...tally.spent.map(({ label, amount }) => t("recap.spent", { what: label, amount })),
  ].join(" · ");
}

function view(context: UiContext, scene: string, recap: Recap): TemplateResult {
  const { t, say } = context;
  const tallyRows = (tally: Tally) => {
    const [{ on, off }, more] = [marking(context, scene, tally.token), extras(context, tally)];
    const fate = fateOf(context, tally);
    return html`<tbody tabindex="0" data-tally=${tally.token} ?data-party=${tally.party}
      @pointerenter=${on} @pointerleave=${off} @focus=${on} @blur=${off}>
      <tr>
        <th scope="row">${say(tally.name)}
          ${fate ? html`<span class="sa-status-tag">${fate}</span>` : nothing}
        </th>
        ${figures(tally).map((figure) => html`<td>${figure}</td>`)}
      </tr>
      ${more ? html`<tr><td class="sa-more" colspan="4">${more}</td></tr>` : nothing}
    </tbody>`;
  };
  const lying = recap.lying.map(({ token, name, guns }) => {
    const { on, off } = marking(context, scene, token);
    return html`<li tabindex="0" @pointerenter=${on} @pointerleave=${off} @focus=${on} @blur=${off}>
      ${t("recap.lies", { who: name, guns })}
    </li>`;
  });
  return html`<header class="sa-heading"><h4>${t("recap.title", { count: recap.rounds })}</h4></header>
    <table>
      <thead><tr><td></td>${COLUMNS.map((key) => html`<th scope="col">${t(`recap.${key}`)}</th>`)}</tr></thead>
      ${recap.tallies.map(tallyRows)}
    </table>
    ${lying.length > 0 ? html`<h3>${t("recap.lying")}</h3><ul class="sa-lying">${lying}</ul>` : nothing}`;
}

/** Writes the recap as plain, escaped HTML, which reads well with the module off. */
export function recapHtml(words: Words, { rounds, tallies, lying }: Recap): string {
  const { t, say } = words;
  const row = (tag: string, cells: string[]) =>
    `<tr>${cells.map((cell) => `<${tag}>${asTyped(cell)}</${tag}>`).join("")}</tr>`;
  const title = asTyped(t("recap.title", { count: rounds }));
  const head = row("th", ["", ...COLUMNS.map((key) => t(`recap.${key}`)), ""]);
  const notes = (one: Tally) =>
    [fateOf(words, one), extras(words, one)].filter(Boolean).join(" · ");
  const rows = tallies.map((one) => row("td", [say(one.name), ...figures(one), notes(one)]));
  const table = `<p><strong>${title}</strong></p><table>${head}${rows.join("")}</table>`;
  if (lying.length === 0) return table;
  const guns = lying.map(({ name, guns }) => asTyped(t("recap.lies", { who: name, guns })));
  return `${table}<p><strong>${asTyped(t("recap.lying"))}</strong><br>${guns.join("<br>")}</p>`;
}

/** Draws the players' recap. The GM's takes its place once the bridge has sent that. */
export function mountRecap(context: UiContext, element: HTMLElement, posted: PostedRecap): void {
  const { client } = context;
  const { scene, combat, recap } = posted;
  const root = createRoot(context, "article", "sa-card sa-recap");
  render(view(context, scene, recap), root);
  element.replaceChildren(root);
  if (!client.isGm) return;
  whenSeen(client, root, async () => {
    const { gm_recap } = await client.ask({ type: "get_recap", onScene: scene, combat });
    // The journal may have been pruned since.
    if (gm_recap.tallies.length > 0) render(view(context, scene, gm_recap), root);
  });
}
