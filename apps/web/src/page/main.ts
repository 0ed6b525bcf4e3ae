/** Starts the page, and joins the parts that all views share. */

import type { Source } from "../questions.js";
import { readAddress, views, type View } from "./address.js";
import { followCover, leaveTrace } from "./cover.js";
import { all, button, byId, download, messageOf, part } from "./dom.js";
import { drafts, type Texts } from "./drafts.js";
import { afterEdits, offerRuleKinds } from "./editing.js";
import { exampleTexts, showFault, showText } from "./editor.js";
import { stopAll, type JobAsk } from "./jobs.js";
import * as stage from "./stage.js";
import { followSudoku } from "./sudoku.js";

const examples = byId("examples", HTMLSelectElement);
const viewOf = (element: Element | null) => (element?.closest<HTMLElement>("[data-view]")?.dataset.view ?? "") as View;
const complain = (error: unknown) => stage.showCount(messageOf(error), "bad");
let viewOnShow: View | undefined;

function showView(view: View): void {
  viewOnShow = view;
  for (const tab of all("nav button")) tab.ariaCurrent = viewOf(tab) === view ? "page" : null;
  for (const each of all("[data-for]")) each.hidden = !each.dataset.for?.includes(view);
  for (const id of ["cells", "board-tools", "list"]) part(id).hidden = true;
  part("figure").classList.toggle("grid", view === "sudoku");
  part("picture").style.aspectRatio = "";
  leaveTrace();
  showFault();
  stage.showPicture();
  stage.showListing();
}

function refresh(): void {
  if (drafts.view !== viewOnShow) showView(drafts.view);
  showText();
  if (document.activeElement !== examples) examples.value = "";
  button("undo").disabled = !drafts.canUndo;
  button("redo").disabled = !drafts.canRedo;
  button("share").disabled = !drafts.isLinked;
  button("share").textContent = "Copy link";
  (drafts.view === "sudoku" ? followSudoku : followCover)(drafts.source);
}

async function fetchExample({ value }: HTMLOptionElement): Promise<Source> {
  const response = await fetch(value);
  if (!response.ok) throw new Error(`${value} could not be loaded`);
  const text = await response.text();
  exampleTexts.add(text);
  return { text };
}

async function openExample(): Promise<void> {
  const [option] = examples.selectedOptions;
  if (option?.value) drafts.replace(await fetchExample(option), viewOf(option));
}

function followAddress(): void {
  const { view, source = (history.state as Texts | null)?.[view] } = readAddress(location.hash);
  if (source) drafts.change(source, view);
  else drafts.switchTo(view);
}

async function start(): Promise<void> {
  const firstExample = async (view: View) => {
    const option = [...examples.options].find((each) => viewOf(each) === view);
    return [view, option && (await fetchExample(option))];
  };
  showView("sudoku");
  const firstExamples = Object.fromEntries(await Promise.all(views.map(firstExample))) as Texts;
  const texts = (history.state as Texts | null) ?? firstExamples;
  const { view, source } = readAddress(location.hash);
  drafts.start({ ...texts, [view]: source ?? texts[view] }, view);
}

async function exportAs(ask: JobAsk, to: string): Promise<stage.Reply> {
  const { view, source } = drafts;
  const { text } = await ask(`${view} export`, { ...source, to: to as "dlx" });
  if (text.startsWith("https://")) return { title: "The link is ready", link: text, words: "“Answer” saves it." };
  download(`puzzle.${to}`, text);
  return { title: `Saved as puzzle.${to}` };
}

const travel = (from: "past" | "future") => afterEdits(() => drafts.travel(from));

drafts.onChange = refresh;
for (const tab of all("nav button")) tab.onclick = () => drafts.switchTo(viewOf(tab));
for (const each of all("[data-export]")) {
  each.onclick = () => stage.inquire("Exporting", (ask) => exportAs(ask, each.dataset.export ?? ""));
}
examples.onchange = () => openExample().catch(complain);
// The same example can then be chosen again, and the arrow keys still walk the list.
examples.onblur = () => (examples.value = "");
button("undo").onclick = () => travel("past");
button("redo").onclick = () => travel("future");
button("stop").onclick = stopAll;
button("restart").onclick = refresh;
button("save-text").onclick = () => download("puzzle.txt", drafts.source.text);
button("share").onclick = async () => {
  try {
    await navigator.clipboard.writeText(new URL(drafts.address, location.href).href);
    button("share").textContent = "Copied";
  } catch {
    stage.showReply({ title: "Copy the link from the address bar" });
  }
};
document.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  if (key === "escape") stopAll();
  if (!(event.ctrlKey || event.metaKey) || !["y", "z"].includes(key) || event.target === part("rule-value")) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? "future" : "past");
};
onhashchange = () => Promise.resolve().then(followAddress).catch(complain);

Promise.all([start(), offerRuleKinds()]).catch(complain);
