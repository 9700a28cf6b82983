// The text, coloured by the chance that the model gave each token.
import { ask } from "./api.js";
import { $, bars, chip, el, number, percent, picker } from "./dom.js";

const BANDS = [
  [0.01, "under 1%"],
  [0.05, "1–5%"],
  [0.2, "5–20%"],
  [0.5, "20–50%"],
  [Infinity, "over 50%"],
];
$("scale").append(
  ...BANDS.map(([, name], n) => el("span", {}, el("i", { class: `band-${n}` }), name)),
);

let tokens = [];
let chosen = null;

const paint = picker($("guessed"), (n) => ((chosen = n), show()));

export const forget = () => (chosen = null);

export async function draw() {
  const found = await ask("confidence");
  tokens = found.tokens;
  $("unguessed").textContent =
    tokens.length < found.count ? `Only the first ${number(tokens.length)} tokens are shown.` : "";
  show();
}

function show() {
  const at = Math.min(chosen ?? Infinity, tokens.length - 1);
  paint(tokens, at, ({ chance }) =>
    chance === undefined
      ? {}
      : { class: `band-${BANDS.findIndex(([top]) => chance < top)}`, title: percent(chance) },
  );
  $("guess").hidden = at < 0;
  if (at >= 0)
    $("guess").replaceChildren(
      el("h2", {}, "In place of ", chip(tokens[at].label)),
      ...guess(tokens[at]),
    );
}

function guess(token) {
  if (!token.favourites)
    return [
      el("p", { class: "hint" }, "Nothing comes before the first token, so there was no guess."),
    ];
  const list = el("div", { class: "bars" });
  const rows = token.favourites.some(({ id }) => id === token.id)
    ? token.favourites
    : [...token.favourites, token];
  bars(
    list,
    rows.map(({ id, label, chance }) => ({
      label,
      share: chance,
      figure: percent(chance),
      kind: id === token.id ? "" : "faint",
    })),
  );
  const rank =
    token.rank === 1 ? "No token was likelier." : `It was choice number ${number(token.rank)}.`;
  return [list, el("p", { class: "hint" }, `The model gave it ${percent(token.chance)}. ${rank}`)];
}
