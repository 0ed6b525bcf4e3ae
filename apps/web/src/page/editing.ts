/** Changing a Sudoku by its cells and its list of rules. The library rewrites the text. */

import type { RuleKind, Source } from "../questions.js";
import { Board } from "./board.js";
import { all, byId, capitalised, input, make, messageOf, part } from "./dom.js";
import { drafts } from "./drafts.js";
import { ask } from "./pool.js";

const kindList = byId("rule-kind", HTMLSelectElement);
let kinds: RuleKind[] = [];
let queue = Promise.resolve();

/** Edits wait for each other, so that quick keys are not lost. */
function edit(rewrite: (source: Source) => Promise<{ text: string }>, onDone?: () => void): void {
  const attempt = async (): Promise<void> => {
    const { source, view } = drafts;
    if (view !== "sudoku") return;
    const { text } = await rewrite(source);
    if (drafts.source !== source) return attempt();
    if (text !== source.text) drafts.change({ ...source, text });
    part("rule-error").textContent = "";
    onDone?.();
  };
  queue = queue.then(attempt).catch((error: unknown) => {
    part("rule-error").textContent = messageOf(error);
  });
}

/** Undo waits too, or it would take back the edit before the one that was meant. */
export function afterEdits(action: () => void): void {
  queue = queue.then(action);
}

function markPickedRules(): void {
  const names = board.picked.map((cell) => board.nameOf(cell));
  for (const row of all("#rules li")) {
    row.classList.toggle(
      "picked",
      (row.firstChild?.textContent ?? "").split(" ").some((word) => names.includes(word)),
    );
  }
  const [first] = all("#rules .picked");
  if (first) part("rules").scrollTop = first.offsetTop - part("rules").offsetTop;
}

export const board = new Board({
  digit(digit) {
    const cells = board.picked;
    if (cells.length > 0) edit((source) => ask("sudoku set digit", { ...source, cells, digit }));
  },
  pick: markPickedRules,
  enter: () => kindList.focus(),
});

export function showRules(rules: string[]): void {
  const focused = all("#rules button").findIndex((each) => each === document.activeElement);
  const rowOf = (rule: string) => {
    const onclick = () => edit((source) => ask("sudoku remove rule", { ...source, rule }));
    return make("li", {}, make("span", {}, rule), make("button", { ariaLabel: `Delete ${rule}`, onclick }, "×"));
  };
  part("rules").replaceChildren(...rules.map(rowOf));
  part("rule-error").textContent = "";
  markPickedRules();
  if (focused >= 0) (all("#rules button")[Math.min(focused, rules.length - 1)] ?? kindList).focus();
}

function explainKind(): void {
  const { meaning = "", value = "", cells = "" } = kinds[kindList.selectedIndex] ?? {};
  input("rule-value").hidden = !value;
  input("rule-value").value = "";
  input("rule-value").placeholder = input("rule-value").title = value;
  part("rule-help").textContent = `${meaning && `${capitalised(meaning)}. `}${cells && `Pick ${cells}.`}`;
  part("rule-error").textContent = "";
}

export async function offerRuleKinds(): Promise<void> {
  ({ kinds } = await ask("sudoku rule kinds", {}));
  kindList.append(...kinds.map(({ name }) => make("option", { selected: name === "cage" }, name)));
  explainKind();
}

kindList.onchange = explainKind;
// Enter in a list does not send its form.
kindList.onkeydown = (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  if (input("rule-value").hidden) kindList.form?.requestSubmit();
  else input("rule-value").focus();
};
part("rule-form").onsubmit = (event) => {
  event.preventDefault();
  const rule = { rule: kindList.value, value: input("rule-value").value, cells: board.picked };
  edit(
    (source) => ask("sudoku add rule", { ...source, ...rule }),
    () => {
      input("rule-value").value = "";
      board.pickCursor();
      all('#cells [tabindex="0"]')[0]?.focus({ preventScroll: true });
    },
  );
};
