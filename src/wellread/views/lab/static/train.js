// A tiny model in training: its loss, and what it writes after each era.
import { ask, attempt, bench } from "./api.js";
import { plot } from "./chart.js";
import { $, count, el, number } from "./dom.js";

let lesson = null;
let era = null; // the one in training, until it ends
let stopping = false;
let goal = null;

export async function draw(model) {
  const best = model?.eras.at(-1).validation;
  goal = bench.round === "workspace" ? best : null; // another round may have had other text
  if (!era) lesson = await ask("lesson", { prompt: "" });
  show();
}

export async function act() {
  if (era || !lesson || !nextStop()) return;
  era = attempt(trainEra, "action");
  show();
  await era;
  era = null;
  show();
}

$("advance").onclick = act;
$("reset").onclick = async () => {
  stopping = true;
  await era;
  await attempt(async () => (lesson = await ask("lesson/reset", { prompt: "" })), "action");
  stopping = false;
  show();
};
new ResizeObserver(() => show()).observe($("curve"));

const step = () => lesson.curve.at(-1)?.step ?? 0;
const nextStop = () => lesson.eras.find((end) => end > step());

async function trainEra() {
  const [stop, { prompt }] = [nextStop(), bench];
  while (step() < stop && !stopping) {
    lesson = await ask("lesson/advance", { prompt });
    show();
  }
}

function show() {
  if (!lesson || $("train").hidden) return;
  const { eras, curve, samples } = lesson;
  const stop = nextStop();
  $("advance").ariaDisabled = Boolean(era || !stop);
  $("advance").textContent = !stop
    ? "Finished"
    : `${era ? "Training" : "Train"} era ${eras.indexOf(stop)} of ${eras.length - 1}`;
  $("progress").replaceChildren(...progress());
  plot(
    $("curve"),
    curve,
    eras.filter((end) => end <= (step() && eras.includes(step()) ? step() : stop)),
    goal,
  );
  $("samples").replaceChildren(...samples.map(sample).reverse());
}

function progress() {
  const last = lesson.curve.at(-1);
  if (!last) return [era ? "Drawing random weights…" : "No model yet. Press Train."];
  return [
    el("b", {}, last.validation.toFixed(2)),
    ` bits per byte after ${count(last.step, "step")}, with ${number(lesson.parameters)} weights`,
  ];
}

const sample = ({ point, prompt, text }) =>
  el(
    "li",
    {},
    el("small", {}, `Step ${number(point.step)} · ${point.validation.toFixed(2)} bits per byte`),
    el(
      "p",
      { class: "prose", dir: "auto" },
      el("b", {}, prompt.length > 80 ? `…${prompt.slice(-80)}` : prompt),
      text,
    ),
  );
