// Talking to the lab's server. It does all the computing; the page only draws.
import { $, el } from "./dom.js";

const STOPPED = "The lab has stopped. Run `wellread lab`, and open the link that it prints.";

// The key leaves the address bar, which a class can see, and stays with this tab.
if (location.hash) sessionStorage.key = location.hash.slice(1);
history.replaceState(null, "", "/");
addEventListener("hashchange", () => location.reload());

/** What every question is about: the text and the chosen model. */
export const bench = { round: "workspace", step: null, prompt: "" };

async function post(path, question, signal) {
  const headers = {
    "Content-Type": "application/json",
    Authorization: `Bearer ${sessionStorage.key}`,
  };
  const body = JSON.stringify({ ...bench, ...question });
  const response = await fetch(`/api/${path}`, { method: "POST", headers, body, signal }).catch(
    (error) => {
      throw signal?.aborted ? error : new Error(STOPPED);
    },
  );
  if (response.ok) return response;
  if (response.status === 413) throw new Error("The text is far too long. Shorten it.");
  const { problem } = await response.json().catch(() => ({}));
  throw new Error(problem ?? "The lab failed. Its terminal says where.");
}

export const ask = async (path, question, signal) => (await post(path, question, signal)).json();

/** Each line of a streamed answer, as it arrives. */
export async function* stream(path, question, signal) {
  const reader = (await post(path, question, signal)).body
    .pipeThrough(new TextDecoderStream())
    .getReader();
  for (let rest = "", part; !(part = await reader.read()).done;) {
    const lines = (rest + part.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

const problems = new Map();

/** Set or clear one origin's problem. The page shows the oldest. */
export function complain(origin, message) {
  message ? problems.set(origin, message) : problems.delete(origin);
  const [shown = ""] = problems.values();
  if ($("problem").textContent !== shown.replaceAll("`", "")) {
    const parts = shown.split("`").map((text, n) => (n % 2 ? el("code", {}, text) : text));
    $("problem").replaceChildren(...parts);
  }
  $("problem").hidden = !shown;
}

/** Do something, and show why if it fails. Says whether it went well. */
export async function attempt(work, origin = "panel") {
  try {
    await work();
    complain(origin, null);
    return true;
  } catch (error) {
    if (error.name !== "AbortError") complain(origin, error.message);
    return false;
  }
}

/** `work`, one call at a time, and once more if it was called meanwhile.
 *  So answers cannot arrive out of order, and quick typing builds no queue. */
export function inTurn(work) {
  let running = null;
  let wanted = false;
  async function run() {
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = null;
    }
  }
  return () => {
    wanted = true;
    return (running ??= run());
  };
}

/** Have the open panel ask and draw again. */
export const redraw = () => dispatchEvent(new Event("redraw"));

export function setPrompt(text) {
  $("prompt").value = text;
  $("prompt").dispatchEvent(new Event("input"));
}
