// The frame around the panels: the prompt, the choice of model, the tabs and the keys.
import { ask, attempt, bench, complain, inTurn, setPrompt } from "./api.js";
import { $, count, el, number } from "./dom.js";
import * as attention from "./attention.js";
import * as confidence from "./confidence.js";
import * as predict from "./predict.js";
import * as tokens from "./tokens.js";
import * as train from "./train.js";
import * as weights from "./weights.js";

// Each has `draw(model)`. Some have `act`, for Ctrl-Enter, and `forget`, for when the text changes.
const PANELS = { predict, tokens, confidence, attention, weights, train };
const NAMES = Object.keys(PANELS);
const POLL = 3000; // milliseconds
const tabs = [...document.querySelectorAll("[role=tab]")];
const root = document.documentElement;

let current = "predict";
let model = null;
let known = "";

const draw = inTurn(async () => {
  const name = current;
  $(name).ariaBusy = true;
  const drawn = (model || name === "train") && (await attempt(() => PANELS[name].draw(model)));
  $(name).classList.toggle("stale", !drawn);
  $(name).ariaBusy = false;
});
addEventListener("redraw", draw);

const catalogue = inTurn(() =>
  attempt(async () => {
    const { round } = bench;
    const found = await ask("catalogue", { prompt: "" });
    const news = JSON.stringify([round, found]);
    if (round !== bench.round || news === known) return;
    known = news;
    if (found.model?.version !== model?.version) forget();
    model = found.model;
    $("round").replaceChildren(
      ...[...new Set([...found.rounds, round])].map((name) => new Option(name, name)),
    );
    $("round").value = round;
    describe();
    complain("model", found.problem);
    draw();
  }, "server"),
);

function describe() {
  const eras = model?.eras ?? [];
  if (!eras.some((era) => !era.best && era.step === bench.step)) bench.step = null;
  $("era").replaceChildren(
    ...(model ? [el("span", {}, "Era"), el("div", {}, ...eras.map(eraChoice))] : []),
  );
  document.body.classList.toggle("modelless", !model);
  $("about").textContent = !model
    ? ""
    : [
        count(model.parameters, "weight"),
        count(model.layers, "layer"),
        count(model.heads, "head"),
        `a vocabulary of ${number(model.vocabulary)}`,
        `a context of ${number(model.context)}`,
        `seed ${model.seed}`,
      ].join(" · ");
}

function eraChoice(era) {
  const step = era.best ? null : era.step;
  const input = el("input", {
    type: "radio",
    name: "era",
    onchange: () => ((bench.step = step), draw()),
  });
  input.checked = step === bench.step;
  const title = `After ${count(era.step, "step")} of training: ${era.validation.toFixed(2)} bits per byte`;
  return el("label", { title }, input, era.best ? "best" : era.step ? number(era.step) : "step 0");
}

function shiftEra(by) {
  const inputs = [...$("era").querySelectorAll("input")];
  inputs[inputs.findIndex((input) => input.checked) + by]?.click();
}

function show(name) {
  current = document.body.dataset.panel = sessionStorage.panel = name;
  NAMES.forEach((each, n) => {
    $(each).hidden = each !== name;
    tabs[n].ariaSelected = each === name;
    tabs[n].tabIndex = each === name ? 0 : -1;
  });
  complain("panel", null);
  complain("action", null);
  draw();
}

const forget = () => Object.values(PANELS).forEach((panel) => panel.forget?.());

function typed() {
  bench.prompt = $("prompt").value;
  complain("action", null);
  forget();
  draw();
}

function toggle(id, usually) {
  const set = (on) => ($(id).ariaPressed = root.classList.toggle(id, on));
  $(id).onclick = () => (localStorage[id] = set(!root.classList.contains(id)));
  set(localStorage[id] ? localStorage[id] === "true" : usually);
}

const KEYS = {
  ...Object.fromEntries(NAMES.map((name, n) => [n + 1, () => show(name)])),
  "/": () => $("prompt").focus(),
  "[": () => shiftEra(-1),
  "]": () => shiftEra(1),
  "?": () => $("help").click(),
  p: () => $("present").click(),
  d: () => $("dark").click(),
};

addEventListener("keydown", (event) => {
  const command = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  const typing = event.target.matches("textarea, select");
  if (event.key === "Escape" && typing) event.target.blur();
  const action = command
    ? event.key === "Enter" && PANELS[current].act
    : !typing && KEYS[event.key?.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
});

tabs.forEach((tab, n) => {
  tab.onclick = () => show(NAMES[n]);
  tab.onkeydown = ({ key }) => {
    const next = tabs[n + { ArrowLeft: -1, ArrowRight: 1 }[key]];
    next?.focus();
    next?.click();
  };
});
toggle("present", false);
toggle("dark", matchMedia("(prefers-color-scheme: dark)").matches);
$("prompt").oninput = typed;
$("round").onchange = () => ((bench.round = $("round").value), catalogue());
$("passage").onclick = () =>
  attempt(async () => setPrompt((await ask("passage", { prompt: "" })).text), "action");

await attempt(async () => {
  const { prompt, dials } = await ask("start");
  bench.prompt = $("prompt").value ||= prompt;
  predict.setDials(dials);
  show(sessionStorage.panel ?? current);
  await catalogue();
  setInterval(() => document.hidden || catalogue(), POLL);
}, "server");
