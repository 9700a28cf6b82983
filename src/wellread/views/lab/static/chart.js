// The loss curve. It is drawn at its size on the screen, so that its type is the page's.
import { number, svg } from "./dom.js";

/** `eras` are the steps to mark, of which the last ends the axis. `goal` is a level to compare with. */
export function plot(chart, curve, eras, goal) {
  const { width, height } = chart.getBoundingClientRect();
  const em = parseFloat(getComputedStyle(chart).fontSize);
  const [left, right, top, bottom] = [2.6 * em, width - 1.6 * em, 2.2 * em, height - 2.2 * em];
  const levels = gridLevels([
    ...curve.flatMap((point) => [point.training, point.validation]),
    ...(goal ? [goal] : []),
  ]);
  const x = (step) => left + ((right - left) * step) / eras.at(-1);
  const y = (loss) => bottom - ((bottom - top) * (loss - levels[0])) / (levels.at(-1) - levels[0]);
  const across = (loss, kind) =>
    svg("line", { class: kind, x1: left, x2: right, y1: y(loss), y2: y(loss) });
  const label = (text, x, y, anchor) => svg("text", { x, y, "text-anchor": anchor }, text);
  const line = (name) =>
    svg("polyline", {
      class: name,
      points: curve.map((p) => `${x(p.step)},${y(p[name])}`).join(" "),
    });
  const spaced = eras.filter((step, n) => !n || x(step) - x(eras[n - 1]) > 2.6 * em);
  const ends = curve.filter((point) => eras.includes(point.step) || point === curve.at(-1));
  chart.replaceChildren(
    label("loss, in bits per byte", 0, em, "start"),
    ...levels.flatMap((loss) => [
      across(loss, "grid"),
      label(loss.toFixed(1), left - 0.6 * em, y(loss) + 0.35 * em, "end"),
    ]),
    ...spaced.map((step) =>
      label(step ? number(step) : "step 0", x(step), bottom + 1.5 * em, "middle"),
    ),
    ...(goal
      ? [
          across(goal, "goal"),
          label(`your model: ${goal.toFixed(2)}`, left + 0.4 * em, y(goal) - 0.5 * em, "start"),
        ]
      : []),
    line("training"),
    line("validation"),
    ...ends.map((point) =>
      svg("circle", { cx: x(point.step), cy: y(point.validation), r: 0.33 * em }),
    ),
  );
}

function gridLevels(losses) {
  const [least, most] =
    losses.length > 1
      ? [Math.min(...losses), Math.max(...losses)]
      : [Math.min(1, ...losses), Math.max(4, ...losses)];
  const gap = most - least > 3 ? 1 : 0.5;
  const first = Math.ceil(least / gap) - 1;
  return Array.from({ length: Math.ceil(most / gap) - first + 1 }, (_, n) => (first + n) * gap);
}
