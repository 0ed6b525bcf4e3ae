/** The Sudoku view: what follows each edit, and its buttons. */

import type { Answer, Drawing, Source } from "../questions.js";
import { button, byId, capitalised, input, make, part } from "./dom.js";
import { drafts } from "./drafts.js";
import { board, showRules } from "./editing.js";
import { asked, following, type JobAsk } from "./jobs.js";
import * as stage from "./stage.js";

/** The candidates mostly come sooner than this, and then the grid is drawn just once. */
const drawingWaitMs = 80;
/** After an edit that cut a search short, another is likely, and a worker takes a while to end. */
const searchWaitMs = 200;

/** In cells: how far a picture's legend may reach up into the grid's border. */
const legendReach = 0.12;

interface Shown {
  puzzle?: Answer<"sudoku read">;
  marked?: Answer<"sudoku candidates">;
  /** What a button has put in the puzzle's place. */
  result?: Partial<Drawing>;
  hintsTaken: number;
}

let shown: Shown = { hintsTaken: 0 };

function draw(): void {
  const { puzzle, marked, result } = shown;
  if (!puzzle || drafts.view !== "sudoku") return;
  const { drawing, rules } = puzzle;
  const marks = input("show-candidates").checked && !result ? marked : undefined;
  stage.showPicture(result?.picture ?? marks?.picture ?? drawing?.picture, "The grid, with its rules");
  part("cells").hidden = part("board-tools").hidden = !drawing;
  part("keypad").hidden = !puzzle.isEditable;
  const onShow = drawing && { ...drawing, ...result };
  // The legend is cut off, and set as text where it leaves the keypad near the grid.
  part("picture").style.aspectRatio = onShow
    ? String(1 / (2 * onShow.inset + onShow.pitch * (onShow.rows - legendReach)))
    : "";
  if (!onShow) return;
  part("legend").replaceChildren(...onShow.legend.map((line) => make("li", {}, line)));
  board.lay(puzzle.side, { ...onShow, cells: drawing.cells });
  board.label({ digits: result?.cells ?? drawing.cells, candidates: marks?.candidates, rules });
}

function showResult(result?: Shown["result"]): void {
  // A grid that is too large to draw keeps its map.
  if (result?.picture || shown.puzzle?.drawing) shown.result = result?.picture ? result : undefined;
  draw();
}

function showCount(count: string): void {
  if (count === "2") stage.showCount("Many solutions", "warn");
  else stage.showCount(stage.solutionsInWords(count), count === "1" ? "good" : "bad");
}

function showPlaceInList({ index, puzzles }: Answer<"sudoku read">): void {
  part("list").hidden = puzzles === 1;
  part("list-place").textContent = `Puzzle ${index + 1} of ${puzzles}`;
  button("previous-puzzle").onclick = () => drafts.amend({ index: (index + puzzles - 1) % puzzles });
  button("next-puzzle").onclick = () => drafts.amend({ index: (index + 1) % puzzles });
}

async function fill(ask: JobAsk): Promise<stage.Reply> {
  const { penalty, bound, map, text, cells, picture } = await ask("sudoku fill", drafts.source);
  showResult({ cells, picture: picture ?? map });
  const words = penalty === bound ? "No grid has less." : `No grid has less than ${bound}.`;
  return { title: `Penalty ${penalty}`, words, map: picture && map, file: text };
}

export function followSudoku(source: Source): void {
  const now: Shown = (shown = { hintsTaken: 0 });
  const wait = following.isRunning ? searchWaitMs : 0;
  let isMany = false;
  stage.follow(
    async (ask) => {
      const puzzle = (now.puzzle = await ask("sudoku read", source));
      stage.setReadable(true);
      showRules(puzzle.rules);
      showPlaceInList(puzzle);
      if (!puzzle.drawing) {
        draw();
        stage.showCount(`Relaxed, ${puzzle.side}×${puzzle.side}`);
        const reply = await fill(ask);
        stage.showCount(reply.title, "good");
        stage.showReply(reply);
        return;
      }
      stage.showCount("Counting…");
      const timer = setTimeout(draw, drawingWaitMs);
      if (wait) await new Promise((resume) => setTimeout(resume, wait));
      now.marked = await ask("sudoku candidates", source);
      clearTimeout(timer);
      showCount(now.marked.count);
      draw();
    },
    (last) => stage.showCount(isMany ? "Many solutions; candidates stopped" : stage.stoppedCount(last), "warn"),
    ({ count, fraction }) => {
      // Only the finished count comes without a fraction.
      if (count === undefined || fraction !== undefined) return;
      isMany = count === "2";
      showCount(count);
    },
  );
}

const none: stage.Reply = { title: "No solution", words: "“Why?” shows what conflicts." };

async function solve(ask: JobAsk): Promise<stage.Reply> {
  const found = await ask("sudoku solve", drafts.source);
  showResult(found);
  return found.text ? { title: shown.marked?.count === "1" ? "The solution" : "A solution", file: found.text } : none;
}

async function hint(ask: JobAsk): Promise<stage.Reply> {
  const { status, technique, text, picture, cells, isFull, hasSeveral } = await ask("sudoku hint", {
    ...drafts.source,
    taken: shown.hintsTaken,
  });
  showResult({ picture, cells });
  if (status === "no_solution") return { title: "No solution", words: capitalised(text ?? "") };
  if (technique) return { title: `Step ${++shown.hintsTaken}: ${technique}`, words: capitalised(text ?? "") };
  return {
    title: isFull ? "Solved" : "No step is left",
    words: hasSeveral ? "The puzzle has more than one solution." : "",
  };
}

async function rate(ask: JobAsk): Promise<stage.Reply> {
  const { status, grade, technique, rating } = await ask("sudoku rate", drafts.source);
  if (status === "no_solution") return none;
  if (!grade) return { title: "No rating", words: "The puzzle has more than one solution." };
  if (rating === undefined) return { title: `Grade: ${grade}` };
  const words = `The hardest step is ${technique ?? ""}, of the grade ${grade}. The scale is Sukaku Explainer's.`;
  return { title: `Rating ${rating.toFixed(1)}`, words };
}

async function why(ask: JobAsk): Promise<stage.Reply> {
  const { text = "", conflict } = await ask("sudoku why", drafts.source);
  showResult(conflict);
  const [title = "", ...rest] = text.split("\n");
  return { title: capitalised(title), words: rest.join("\n"), file: text };
}

async function countAll(ask: JobAsk): Promise<stage.Reply> {
  return { title: stage.solutionsInWords((await ask("sudoku count", drafts.source)).count) };
}

async function target(ask: JobAsk): Promise<stage.Reply> {
  const found = await ask("sudoku target", drafts.source);
  showResult(found);
  const words = "Each digit counts six times on the border, and once more for each ring inwards.";
  return found.best ? { title: `Best score ${found.best}`, words, file: found.text } : none;
}

async function generate(ask: JobAsk): Promise<stage.Reply | undefined> {
  const recipe = byId("recipe", HTMLSelectElement).value;
  const wanted =
    recipe === "rules" ? drafts.source : { text: "", ...(recipe === "killer" ? { killer: true } : { grade: recipe }) };
  const [seed] = crypto.getRandomValues(new Uint32Array(1));
  const { status, text } = await ask("sudoku generate", { ...wanted, symmetry: "half-turn", seed });
  if (text === undefined)
    return { title: status === "stopped" ? "No such puzzle was found" : "No grid obeys these rules" };
  drafts.replace({ text });
  return undefined;
}

button("solve").onclick = () => stage.inquire("Solving", solve);
button("hint").onclick = () => stage.inquire("Looking for a step", hint);
button("rate").onclick = () => stage.inquire("Rating", rate);
button("why").onclick = () => stage.inquire("Looking for a reason", why);
button("count-all").onclick = () => stage.inquire("Counting", countAll, stage.stoppedCount);
button("target").onclick = () => stage.inquire("Scoring", target, stage.stoppedOptimum);
button("fill").onclick = () => stage.inquire("Filling", fill);
button("generate").onclick = () => stage.inquire("Making a puzzle", generate);
button("back").onclick = () => {
  asked.cancel();
  shown.hintsTaken = 0;
  showResult();
  stage.showReply();
};
input("show-candidates").onchange = draw;
