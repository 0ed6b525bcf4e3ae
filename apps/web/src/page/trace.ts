/** Stepping through Algorithm X on a problem's matrix. */

import type { Step, Trace } from "../questions.js";
import { button, input, make, part } from "./dom.js";

/** Longer names of items are turned on their side. */
const longestLevelName = 3;

const slider = input("step");

function wordsOf({ items, options }: Trace, step: Step): string {
  const item = `“${items[step.item ?? 0]?.name ?? ""}”`;
  const option = `option ${(step.option ?? 0) + 1}`;
  const left = step.live.filter((live) => options[live]?.some((use) => use.item === step.item)).length;
  switch (step.kind) {
    case "choose":
      return `Choose the item ${item}, since no other has fewer options to spare. It has ${left}.`;
    case "dead end":
      return `Dead end: the item ${item} has ${left === 0 ? "no option" : "too few options"} left.`;
    case "take":
      return `Take ${option}: cover its items, and hide the options that clash with it.`;
    case "solution":
      return `Every item is covered. A solution: options ${step.chosen.map((chosen) => chosen + 1).join(", ") || "none"}.`;
    case "take back":
      return `Backtrack: give up ${option}, and uncover its items.`;
  }
}

export function showTrace(trace: Trace): void {
  const { items, options, steps, isWhole } = trace;
  const columns = items.map(() => make("col"));
  const heads = items.map(({ name }) => make("th", { scope: "col" }, make("span", {}, name)));
  const rows = options.map((uses, option) => {
    const marks = new Map(uses.map(({ item, colour }) => [item, colour || "1"]));
    const cells = items.map((_, item) => make("td", {}, marks.get(item) ?? ""));
    return make("tr", {}, make("th", { scope: "row" }, String(option + 1)), ...cells);
  });
  const table = make(
    "table",
    { className: items.some(({ name }) => name.length > longestLevelName) ? "upright" : "" },
    make("colgroup", {}, make("col"), ...columns),
    make("thead", {}, make("tr", {}, make("td"), ...heads)),
    make("tbody", {}, ...rows),
  );

  const show = () => {
    const at = slider.valueAsNumber;
    const step = steps[at - 1];
    const held = new Set(step?.chosen.flatMap((option) => options[option]?.map(({ item }) => item)));
    items.forEach(({ isPrimary }, item) => {
      const isCovered = held.has(item) && !step?.open.includes(item);
      const state = item === step?.item ? (step.kind === "choose" ? "current" : "stuck") : isCovered ? "covered" : "";
      for (const each of [columns[item], heads[item]])
        each?.setAttribute("class", isPrimary ? state : `${state} secondary`);
    });
    rows.forEach((row, option) => {
      row.className = !step || step.live.includes(option) ? "" : step.chosen.includes(option) ? "chosen" : "gone";
      row.ariaLabel = `Option ${option + 1}: ${row.className || "live"}`;
    });
    const row = rows[step?.option ?? -1];
    if (row) part("matrix").scrollTop = row.offsetTop - part("matrix").clientHeight / 2;
    const ending = at < steps.length ? "" : isWhole ? " The search is over." : " The later steps are not shown.";
    part("step-words").textContent = step
      ? `Step ${at} of ${steps.length}. ${wordsOf(trace, step)}${ending}`
      : "Each row is an option and each column an item. Find rows that together cover every item.";
  };
  const move = (by: number) => {
    slider.stepUp(by);
    show();
  };

  part("matrix").replaceChildren(table);
  part("trace").hidden = false;
  slider.max = String(steps.length);
  slider.value = "0";
  slider.oninput = show;
  button("step-back").onclick = () => move(-1);
  button("step-forward").onclick = () => move(1);
  show();
}
