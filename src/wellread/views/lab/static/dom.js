// Building the page. Text only ever goes in as text nodes, so markup in it stays text.

export const $ = (id) => document.getElementById(id);

/** An element. `--name` sets a CSS variable, and `onname` a listener. */
export const el = (tag, ...rest) => fill(document.createElement(tag), ...rest);
export const svg = (tag, ...rest) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), ...rest);

function fill(node, attributes = {}, ...children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (name.startsWith("on")) node[name] = value;
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

export const number = (value) => value.toLocaleString("en");
export const count = (value, noun) => `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
export const percent = (share) =>
  share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
export const chip = (label, ...more) =>
  el("span", { class: "chip" }, el("bdi", {}, label), ...more);

/** Show rows of {label, share, figure}, with an optional `tick`, `kind` and `onclick`.
 *  The rows are reused, so that bars glide and the focus stays. */
export function bars(list, rows) {
  while (list.children.length > rows.length) list.lastChild.remove();
  rows.forEach(({ label, share, figure, tick = 0, kind = "", onclick = null }, n) => {
    const row = list.children[n] ?? list.appendChild(emptyRow(onclick ? "button" : "div"));
    fill(row, { class: `bar ${kind}`, "--share": Math.max(0, share), "--tick": tick, onclick });
    row.firstChild.replaceChildren(chip(label));
    row.lastChild.textContent = figure;
  });
}

const emptyRow = (tag) =>
  el(tag, {}, el("span"), el("span", { class: "track" }), el("span", { class: "figure" }));

/** Running text in which a click or an arrow key chooses a token. Gives the function that draws it. */
export function picker(list, choose) {
  let at = 0;
  list.onkeydown = (event) => {
    const last = list.children.length - 1;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: last }[event.key];
    if (to === undefined || last < 0) return;
    event.preventDefault();
    choose((at = Math.min(Math.max(to, 0), last)));
  };
  return (tokens, chosen, look = () => ({})) => {
    at = chosen;
    const option = (token, n) => {
      const attributes = { id: `${list.id}-${n}`, role: "option", "aria-selected": n === chosen };
      const [, space, text] = token.text.match(/^( ?)(.+)$/s); // a coloured space would dangle at a line's end
      return [
        space,
        el("span", { ...attributes, ...look(token, n), onclick: () => choose(n) }, text),
      ];
    };
    list.replaceChildren(...tokens.flatMap(option));
    list.setAttribute("aria-activedescendant", `${list.id}-${chosen}`);
    const top = list.children[chosen]?.offsetTop ?? 0;
    if (top < list.scrollTop || top > list.scrollTop + 0.9 * list.clientHeight)
      list.scrollTop = top - list.clientHeight / 2;
  };
}
