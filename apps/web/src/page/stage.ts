/** Where results are shown: the count, the picture or the listing, and the answer to a button. */

import { DlxError } from "../error.js";
import type { Progress } from "../questions.js";
import { button, byId, download, make, messageOf, mostShownCharacters, part, svgOf } from "./dom.js";
import { showFault } from "./editor.js";
import { asked, following, grouped, type JobAsk } from "./jobs.js";

type Tone = "good" | "warn" | "bad" | "";

export interface Reply {
  title: string;
  words?: string;
  link?: string;
  map?: string;
  /** What is saved as the answer, if not the words. */
  file?: string;
}

let lastReply: Reply | undefined;

function offer(id: string, name: string, content: string | undefined): void {
  button(id).disabled = !content;
  button(id).onclick = () => download(name, content ?? "");
}

export function showCount(words: string, tone: Tone = ""): void {
  part("count").textContent = words;
  part("count").className = tone;
}

export function solutionsInWords(count: string): string {
  return count === "0" ? "No solution" : count === "1" ? "One solution" : `${grouped(count)} solutions`;
}

export function stoppedCount({ count = "0" }: Progress): string {
  return count === "0" ? "Stopped: the count is unknown" : `Stopped: at least ${solutionsInWords(count).toLowerCase()}`;
}

export function stoppedOptimum({ best, bound }: Progress): string {
  return best ? `Stopped at ${best}, with a bound of ${bound ?? "unknown"}` : "Stopped";
}

export function showPicture(picture?: string, label = ""): void {
  part("figure").hidden = !picture;
  part("picture").ariaLabel = label;
  part("picture").replaceChildren(...(picture ? [svgOf(picture)] : []));
  offer("save-picture", "picture.svg", picture);
}

export function showListing(text?: string): void {
  part("listing").hidden = text === undefined;
  part("listing").textContent =
    text && text.length > mostShownCharacters ? `${text.slice(0, mostShownCharacters)}…` : (text ?? "");
}

export function showReply(reply?: Reply): void {
  const { title, words, link, map, file } = (lastReply = reply) ?? {};
  part("answer").ariaBusy = "false";
  part("answer").replaceChildren();
  if (title) part("answer").append(make("strong", {}, title));
  if (words) part("answer").append(make("p", {}, words.trim()));
  if (link) part("answer").append(make("a", { href: link, target: "_blank", rel: "noreferrer" }, "Open it there"));
  if (map) part("answer").append(svgOf(map));
  button("save-map").hidden = !map;
  offer("save-map", "map.svg", map);
  offer("save-answer", "answer.txt", file ?? link ?? words);
}

let isRead = false;

/** What is on show belongs to an earlier text while this one cannot be read. */
export function setReadable(isReadable: boolean): void {
  for (const id of ["shown", "questions", "rule-tools"]) byId(id, HTMLFieldSetElement).disabled = !isReadable;
  part("cells").inert = !isReadable;
  isRead = isReadable;
  showFault();
}

/** Starts what follows an edit. */
export function follow(
  run: (ask: JobAsk) => Promise<void>,
  onStop: (last: Progress) => void,
  onProgress?: (progress: Progress) => void,
): void {
  isRead = false;
  asked.cancel();
  showReply();
  button("restart").hidden = true;
  following.start({
    doing: "Searching",
    run,
    onProgress,
    onStop(last) {
      button("restart").hidden = false;
      onStop(last);
    },
    onError(error) {
      if (!isRead) setReadable(false);
      if (error instanceof DlxError && error.line) {
        showFault(error);
        showCount(`Line ${error.line} cannot be read`, "bad");
      } else {
        showCount(messageOf(error), "bad");
      }
    },
  });
}

/** Starts what a button asks for. If that gives no reply, the last one stays. */
export function inquire(
  doing: string,
  run: (ask: JobAsk) => Promise<Reply | undefined>,
  stopped: (last: Progress) => string = () => "Stopped",
): void {
  asked.start({
    doing,
    run: async (ask) => {
      part("answer").ariaBusy = "true";
      const reply = await run(ask);
      showReply(reply ?? lastReply);
    },
    onStop: (last) => showReply({ title: stopped(last) }),
    onError: (error) => showReply({ title: "That cannot be done", words: messageOf(error) }),
  });
}
