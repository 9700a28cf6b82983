// How much each head takes from each earlier token.
import { ask, redraw } from "./api.js";
import { $, bars, chip, el, number, percent, picker } from "./dom.js";

const LISTED = 6;

let position = null;
let [layer, head] = [0, 0];

const paint = picker($("attended"), (n) => ((position = n), redraw()));

export const forget = () => (position = null);

export async function draw() {
  const { count, tokens, shares } = await ask("attention", { position });
  if (!shares[layer]?.[head]) [layer, head] = [0, 0];
  $("unattended").textContent =
    tokens.length < count ? `Only the last ${number(tokens.length)} tokens are read here.` : "";
  const rows = shares.map((heads, l) =>
    el("div", {}, ...heads.map((row, h) => thumbnail(tokens, row, l, h))),
  );
  $("heads").replaceChildren(...rows);
  rows[layer].children[head].click();
}

function thumbnail(tokens, row, l, h) {
  const name = `Layer ${l + 1}, head ${h + 1}`;
  const most = Math.max(...row);
  const columns = row.map((share) => el("i", { "--share": share / most }));
  const button = el(
    "button",
    {},
    el("span", {}, name),
    el("span", {}, chip(tokens[row.indexOf(most)].label), ` ${percent(most)}`),
    el("span", { class: "columns" }, ...columns),
  );
  button.onclick = () => {
    [layer, head] = [l, h];
    for (const each of $("heads").querySelectorAll("button")) each.ariaPressed = each === button;
    $("head-name").replaceChildren(`${name}, from `, chip(tokens[row.length - 1].label));
    paint(tokens, row.length - 1, (_, n) =>
      n < row.length ? { "--share": row[n] / most, title: percent(row[n]) } : { class: "later" },
    );
    const sources = row.map((share, n) => ({
      label: tokens[n].label,
      share,
      figure: percent(share),
    }));
    bars($("sources"), sources.sort((a, b) => b.share - a.share).slice(0, LISTED));
  };
  return button;
}
