// One matrix at each era, and a token's neighbours in the embedding.
import { ask, redraw } from "./api.js";
import { $, bars, chip, el, number, picker } from "./dom.js";

// They are drawn with transparency, and so suit either theme.
const [NEGATIVE, POSITIVE] = [
  [226, 110, 30],
  [62, 118, 230],
];

let mapped = {}; // what the heatmaps show now
let position = null;
let walkedTo = null;

const paint = picker($("embedded"), (n) => (([position, walkedTo] = [n, null]), redraw()));
$("matrix").onchange = redraw;

export const forget = () => (position = walkedTo = null);

export async function draw(model) {
  await drawMaps(model);
  const { tokens } = await ask("tokens");
  const at = Math.min(position ?? Infinity, tokens.length - 1);
  const id = walkedTo ?? tokens[at]?.id;
  const { token, nearest = [] } = id === undefined ? {} : await ask("neighbours", { id });
  paint(tokens, at);
  $("centre").replaceChildren(...(token ? ["Nearest to ", chip(token.label), ", by cosine"] : []));
  bars(
    $("nearest"),
    nearest.map(({ id, label, cosine }) => ({
      label,
      share: cosine,
      figure: cosine.toFixed(2),
      onclick: () => ((walkedTo = id), redraw()),
    })),
  );
}

async function drawMaps({ version, matrices }) {
  if (mapped.version !== version) {
    const names = Object.keys(matrices);
    $("matrix").replaceChildren(...names.map((name) => new Option(matrices[name], name)));
    $("matrix").value = mapped.matrix in matrices ? mapped.matrix : names.at(-1);
  }
  const matrix = $("matrix").value;
  if (mapped.version === version && mapped.matrix === matrix) return;
  const { shape, limit, eras } = await ask("weights", { matrix });
  $("maps").replaceChildren(...eras.map((era) => heatmap(era, limit)));
  const part = [eras[0].cells.length, eras[0].cells[0].length];
  $("map-note").textContent =
    `full colour at ±${limit.toFixed(2)} · ${part.join(" × ")} of its ${shape.map(number).join(" × ")} weights`;
  mapped = { version, matrix };
}

function heatmap({ step, best, cells, spread }, limit) {
  const name = `Step ${number(step)}${best ? ", best" : ""}`;
  const canvas = el("canvas", {
    width: cells[0].length,
    height: cells.length,
    role: "img",
    "aria-label": name,
  });
  const pixels = cells
    .flat()
    .flatMap((weight) => [...(weight < 0 ? NEGATIVE : POSITIVE), (255 * Math.abs(weight)) / limit]);
  canvas
    .getContext("2d")
    .putImageData(new ImageData(Uint8ClampedArray.from(pixels), canvas.width), 0, 0);
  return el(
    "figure",
    {},
    canvas,
    el("figcaption", {}, el("b", {}, name), `typical size ${spread.toFixed(3)}`),
  );
}
