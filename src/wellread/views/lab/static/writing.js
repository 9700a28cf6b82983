// A continuation as it is written, and then where its passages came from.
import { ask, attempt, bench, setPrompt, stream } from "./api.js";
import { $, count, el } from "./dom.js";

const PACE = 20; // milliseconds a token: a small model writes faster than a class can watch

let writing = null;

/** Start writing or, if it is under way, stop. */
export async function write(dials) {
  if (writing) return writing.abort();
  writing = new AbortController();
  $("write").textContent = "Stop";
  await attempt(() => writeAndTrace({ ...bench }, dials, writing.signal), "action");
  writing = null;
  $("write").textContent = "Write";
}

async function writeAndTrace(asked, dials, signal) {
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const written = new Text();
  $("written").replaceChildren(el("b", {}, asked.prompt), written);
  $("written").scrollIntoView({ block: "nearest" });
  $("origin").replaceChildren();
  $("citations").replaceChildren();
  $("adopt").hidden = false;
  $("adopt").onclick = () => setPrompt(asked.prompt + written.data);
  try {
    for await (const text of stream("write", { ...asked, dials: { ...dials, seed } }, signal)) {
      if (signal.aborted) break;
      written.appendData(text);
      if (!matchMedia("(prefers-reduced-motion)").matches)
        await new Promise((go) => setTimeout(go, PACE));
    }
  } catch (error) {
    if (!signal.aborted) throw error; // what was written before a stop is traced too
  }
  $("origin").replaceChildren(el("p", { class: "hint" }, "Searching the corpus…"));
  const found = await ask("trace", { ...asked, written: written.data }).finally(() =>
    $("origin").replaceChildren(),
  );
  showTrace(found);
}

function showTrace({ stretches, spans, citations, context }) {
  $("written").replaceChildren(
    ...stretches.map((stretch) => marked(stretch, spans[stretch.span], context)),
  );
  $("citations").replaceChildren(...citations.map(citation));
  const summary = spans.length
    ? `The training text has ${count(spans.length, "passage")} of this, word for word. Click one to see where.`
    : "No passage of this is in the training text.";
  $("origin").replaceChildren(el("p", { class: "hint" }, summary));
}

function marked({ given, written }, span, context) {
  const parts = [el("b", {}, given), written];
  if (!span) return el("span", {}, ...parts);
  const mark = el("mark", { role: "button", tabindex: 0, "aria-pressed": false }, ...parts);
  mark.onclick = () => {
    for (const each of $("written").querySelectorAll("mark")) each.ariaPressed = each === mark;
    $("origin").replaceChildren(origin(span, context));
    $("origin").scrollIntoView({ block: "nearest" });
  };
  mark.onkeydown = (event) => {
    if (!["Enter", " "].includes(event.key) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    mark.click();
  };
  return mark;
}

function origin(span, context) {
  const trimmed = (text, brokenWord) =>
    text.length < context ? text : text.replace(brokenWord, "…");
  const quote = [
    trimmed(span.before, /^\S{0,20}\s?/u),
    el("mark", {}, span.text),
    trimmed(span.after, /\s?\S{0,20}$/u),
  ];
  const also = span.also.length ? ` Also in ${span.also.map(where).join("; ")}.` : "";
  return el(
    "figure",
    {},
    el("figcaption", {}, where(span)),
    el("blockquote", { dir: "auto" }, ...quote),
    el("p", {}, `${count(span.occurrences, "time")} in the corpus.${also}`),
  );
}

function citation(found) {
  const note = {
    found: where(found),
    wrong_year: `the training text has ${found.years.join(", ")}`,
    near_miss: `resembles ${found.resembles}`,
    invented: "the training text cites no such author",
  }[found.verdict];
  return el(
    "li",
    {},
    el("b", { class: found.verdict }, found.verdict.replace("_", " ")),
    ` ${found.text}: ${note}`,
  );
}

const where = ({ source, path, location }) =>
  [[source, path].filter(Boolean).join("/"), location].filter(Boolean).join(", ");
