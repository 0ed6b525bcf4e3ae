/** The text pane: what goes into it, and what is wrong with it. */

import type { DlxError } from "../error.js";
import type { Source, Warning } from "../questions.js";
import { button, byId, input, make, messageOf, mostShownCharacters, part } from "./dom.js";
import { drafts } from "./drafts.js";

const area = byId("text", HTMLTextAreaElement);
const lineHeight = parseFloat(getComputedStyle(area).lineHeight);
/** What is pasted takes the place of an example that nobody has changed. */
export const exampleTexts = new Set<string>();
let lineCount = 1;
let badLine: number | undefined;

/** Only the numbers that are in view are there. */
function placeMargin(): void {
  const first = Math.floor(area.scrollTop / lineHeight);
  const length = Math.min(lineCount - first, Math.ceil(area.clientHeight / lineHeight) + 1);
  part("line-numbers").textContent = Array.from({ length }, (_, at) => first + at + 1).join("\n");
  part("line-numbers").style.translate = `0 ${first * lineHeight - area.scrollTop}px`;
  part("bad-line").hidden = badLine === undefined;
  part("bad-line").style.translate = `0 ${((badLine ?? 1) - 1) * lineHeight - area.scrollTop}px`;
}

function scrollToLine(line: number): void {
  area.scrollTop = (line - 0.5) * lineHeight - area.clientHeight / 2;
}

function lineButton(line: number): HTMLElement {
  const onclick = () => {
    const lines = area.value.split("\n", line);
    const end = lines.join("\n").length;
    area.focus();
    area.setSelectionRange(end - (lines.at(-1)?.length ?? 0), end);
    scrollToLine(line);
  };
  return make("button", { onclick }, `Line ${line}`);
}

/** The answers to doubts that a source holds, in words, each with the change that takes it back. */
function choicesIn({ format, zero, skipUnknown }: Partial<Source>): [string, Partial<Source>][] {
  const choices: [string, Partial<Source>][] = [];
  if (format) choices.push([`Read as ${format}`, { format: undefined }]);
  if (zero) choices.push([`Read 0 as a ${zero}`, { zero: undefined }]);
  if (skipUnknown) choices.push(["Leave out unknown rules", { skipUnknown: undefined }]);
  return choices;
}

function changeButton(words: string, change: Partial<Source>): HTMLElement {
  return make("button", { onclick: () => drafts.change({ ...drafts.source, ...change }) }, words);
}

function addNote(...content: (Node | string)[]): void {
  part("notes").append(make("li", {}, ...content));
}

export function showText(): void {
  const { text } = drafts.source;
  const shown = text.slice(0, mostShownCharacters);
  if (area.value !== shown) {
    let caret = 0;
    for (const old = area.value; caret < shown.length && old[caret] === shown[caret];) ++caret;
    area.value = shown;
    area.setSelectionRange(caret, caret);
  }
  area.readOnly = shown !== text;
  lineCount = area.value.split("\n").length;
  placeMargin();
  part("notes").replaceChildren();
  if (area.readOnly) addNote("This text is long, so only its start is shown, and it cannot be typed in.");
  if (!drafts.isLinked) addNote("It is too long for a link, but a reload keeps it.");
  for (const [words, reset] of choicesIn(drafts.source)) addNote(`${words}. `, changeButton("Reset", reset));
}

export function showWarnings(warnings: Warning[]): void {
  const mostShown = 5;
  for (const { line, cause } of warnings.slice(0, mostShown)) addNote(lineButton(line), cause);
  if (warnings.length > mostShown) addNote(`And ${warnings.length - mostShown} more warnings.`);
}

export function showFault(error?: DlxError): void {
  badLine = error?.line;
  area.ariaInvalid = String(Boolean(error));
  part("error").replaceChildren();
  if (error && badLine) {
    const choices = error.choices.map((choice) => changeButton(choicesIn(choice)[0]?.[0] ?? "", choice));
    part("error").append(lineButton(badLine), messageOf(error), make("div", {}, ...choices));
    if (document.activeElement !== area) scrollToLine(badLine);
  }
  placeMargin();
}

/** Unlike `File.text`, a `FileReader` heeds a byte order mark. */
function open(file: File | undefined): void {
  if (!file) return;
  const { view } = drafts;
  const reader = new FileReader();
  reader.onload = () => {
    const text = reader.result as string;
    // Names that differ only in the bytes that were lost would be one. A Sudoku has no names.
    if (view !== "sudoku" && text.includes("\ufffd")) part("error").replaceChildren(`${file.name} is not in UTF-8.`);
    else drafts.replace({ text }, view);
  };
  reader.onerror = () => part("error").replaceChildren(`${file.name} could not be opened.`);
  reader.readAsText(file);
}

function paste(event: ClipboardEvent): void {
  const pasted = event.clipboardData?.getData("text");
  if (!pasted || event.target === input("rule-value")) return;
  const isWithin = event.target === area && !area.readOnly && !exampleTexts.has(area.value);
  const before = isWithin ? area.value.slice(0, area.selectionStart) : "";
  const after = isWithin ? area.value.slice(area.selectionEnd) : "";
  event.preventDefault();
  if (before || after) drafts.change({ ...drafts.source, text: before + pasted + after });
  else drafts.replace({ text: pasted });
  const caret = area.value.length - after.length;
  if (isWithin) area.setSelectionRange(caret, caret);
}

area.oninput = () => drafts.type(area.value);
area.onscroll = placeMargin;
new ResizeObserver(placeMargin).observe(area);
document.onpaste = paste;
button("clear").onclick = () => drafts.replace({ text: "" });
button("open").onclick = () => input("file").click();
input("file").onchange = () => {
  open(input("file").files?.[0]);
  input("file").value = "";
};
document.ondragover = document.ondrop = (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
};
