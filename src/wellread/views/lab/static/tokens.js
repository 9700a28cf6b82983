// The text as tokens, and the first merges.
import { ask } from "./api.js";
import { $, chip, count, el, number } from "./dom.js";

export async function draw({ merges }) {
  const found = await ask("tokens");
  $("split").replaceChildren(
    ...found.tokens.map((token) => chip(token.label, el("small", {}, token.id))),
  );
  const shown =
    found.tokens.length < found.count
      ? `, of which the first ${number(found.tokens.length)} are shown`
      : "";
  $("token-count").textContent =
    `${count(found.characters, "character")} in ${count(found.count, "token")}${shown}`;
  const merge = ([left, right, made]) =>
    el("li", {}, chip(left), "+", chip(right), "=", chip(made));
  $("merges").replaceChildren(...merges.map(merge));
  $("about-merges").hidden = !merges.length;
}
