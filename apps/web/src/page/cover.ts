/** The views of tilings and of exact cover, which ask the same questions. */

import type { Found, Source } from "../questions.js";
import { button, capitalised, input, part } from "./dom.js";
import { drafts } from "./drafts.js";
import { showWarnings } from "./editor.js";
import type { JobAsk } from "./jobs.js";
import * as stage from "./stage.js";
import { showTrace } from "./trace.js";

const kind = () => (drafts.view === "tile" ? "tile" : "cover");
const isTracing = () => button("tracing").ariaPressed === "true";

let shown: Found | undefined;
let skipped = 0;

function draw(): void {
  const { picture, text } = (isTracing() ? undefined : shown) ?? {};
  stage.showPicture(picture, text);
  stage.showListing(picture ? undefined : text === "" ? "No option is needed." : text);
}

export function leaveTrace(): void {
  button("tracing").ariaPressed = "false";
  part("trace").hidden = true;
}

function show(found?: Found): void {
  shown = found;
  draw();
}

async function findSolution(ask: JobAsk, skip: number): Promise<stage.Reply | undefined> {
  const found = await ask(`${kind()} solve`, { ...drafts.source, skip });
  if (found.status !== "solved") return undefined;
  skipped = skip;
  button("previous").disabled = button("next").disabled = false;
  show(found);
  return { title: `Solution ${skip + 1}`, file: found.text };
}

async function trace(ask: JobAsk): Promise<undefined> {
  try {
    const traced = await ask(`${kind()} trace`, drafts.source);
    button("tracing").ariaPressed = "true";
    showTrace(traced);
  } catch (error) {
    if (!(error instanceof DOMException)) leaveTrace();
    throw error;
  } finally {
    if (drafts.view !== "sudoku") draw();
  }
}

export function followCover(source: Source): void {
  input("distinct").checked = source.distinct ?? false;
  button("previous").disabled = button("next").disabled = true;
  let isSolvable: boolean | undefined;
  stage.follow(
    async (ask) => {
      const read = await ask(`${kind()} read`, source);
      stage.setReadable(true);
      showWarnings(read.warnings);
      button("cheapest").disabled = !("hasCosts" in read && read.hasCosts);
      stage.showCount("Searching…");
      show();
      if (isTracing()) stage.inquire("Tracing", trace);

      const first = await findSolution(ask, 0);
      isSolvable = first !== undefined;
      if (!first) {
        stage.showCount("No solution", "bad");
        const reason = await ask(`${kind()} why`, source);
        const text = reason.text?.trim() ? capitalised(reason.text) : "The search finds none, and no short reason.";
        show({ ...reason, text });
        stage.showReply({ title: "Why not", words: reason.picture && text, file: text });
        return;
      }
      stage.showReply(first);
      stage.showCount("Counting…");
      stage.showCount(stage.solutionsInWords((await ask(`${kind()} count`, source)).count), "good");
    },
    ({ count }) => {
      if (isSolvable === false) return;
      stage.showCount(stage.stoppedCount({ count: Number(count) ? count : isSolvable ? "1" : "0" }), "warn");
    },
  );
}

function step(by: number): void {
  leaveTrace();
  draw();
  stage.inquire("Searching", async (ask) => {
    const next = skipped + by < 0 ? undefined : await findSolution(ask, skipped + by);
    if (next) return next;
    const same = await findSolution(ask, skipped);
    return same && { ...same, words: `It is the ${by < 0 ? "first" : "last"}.` };
  });
}

async function cheapest(ask: JobAsk): Promise<stage.Reply> {
  const found = await ask("cover best", drafts.source);
  if (!found.best) return { title: "No solution" };
  leaveTrace();
  show(found);
  return { title: `Best cost ${found.best}`, file: found.text };
}

button("next").onclick = () => step(1);
button("previous").onclick = () => step(-1);
button("cheapest").onclick = () => stage.inquire("Optimising", cheapest, stage.stoppedOptimum);
input("distinct").onchange = () => drafts.amend({ distinct: input("distinct").checked });
button("tracing").onclick = () => {
  if (!isTracing()) {
    stage.inquire("Tracing", trace);
    return;
  }
  leaveTrace();
  draw();
};
