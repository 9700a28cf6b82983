// The likeliest next tokens, and the dials that reshape their chances.
import { ask, bench, redraw, setPrompt } from "./api.js";
import { $, bars, chip, el, number, percent } from "./dom.js";
import { write } from "./writing.js";

const READINGS = {
  temperature: (value) => value.toFixed(2),
  top_k: (value) => value || "all",
  top_p: (value) => value.toFixed(2),
};

// Most chances are small, so the axis ends at this multiple of the model's own highest.
const HEADROOM = 3.5;

let dials = {};

export const act = () => write(dials);
$("write").onclick = act;

export function setDials(given) {
  dials = given;
  for (const [name, reading] of Object.entries(READINGS)) {
    const [input, output] = [$(name), document.querySelector(`output[for=${name}]`)];
    input.max = Math.max(input.max, dials[name]);
    input.value = dials[name];
    output.value = reading(dials[name]);
    input.oninput = () => {
      output.value = reading((dials[name] = input.valueAsNumber));
      redraw();
    };
  }
}

export async function draw(model) {
  const { prompt } = bench;
  const { count, leading, candidates, rest } = await ask("candidates", { dials });
  const more = count > leading.length ? ["…"] : [];
  $("leading").replaceChildren(
    ...more,
    ...leading.map((token) => chip(token.label)),
    el("span", { class: "chip next" }, "?"),
  );
  bars(
    $("candidates"),
    candidates.map(({ label, chance, raw, adds }) => ({
      label,
      share: chance,
      tick: raw,
      figure: chance ? percent(chance) : "cut",
      kind: chance ? "" : "cut",
      onclick: () => setPrompt(bench.prompt + adds),
    })),
  );
  const full = Math.min(1, Math.max(HEADROOM * candidates[0].raw, candidates[0].chance));
  $("candidates").style.setProperty("--full", full);
  $("full").textContent = `a full bar is ${percent(full)}`;
  $("rest").textContent = `all other tokens: ${percent(rest < 1e-12 ? 0 : rest)}`;
  $("outgrown").textContent = note(prompt, count, model);
}

function note(prompt, count, model) {
  if (!prompt) return "With no prompt, it starts a new paragraph.";
  if (count > model.context)
    return `It sees at most the last ${number(model.context)} of these ${number(count)} tokens.`;
  return prompt.endsWith(" ") && model.merges.length
    ? "A space usually belongs to the next token, so a final one misleads it."
    : "";
}
