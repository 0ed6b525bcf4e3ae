/** Work that shows its progress, and that an edit or Stop ends. */

import type { Answer, Progress, Question, Request } from "../questions.js";
import { button, byId, part } from "./dom.js";
import { ask } from "./pool.js";

export type JobAsk = <Q extends Question>(question: Q, request: Request<Q>) => Promise<Answer<Q>>;

export interface Work {
  /** Such as "Counting". */
  doing: string;
  run: (ask: JobAsk) => Promise<void>;
  onProgress?: (progress: Progress) => void;
  onStop: (last: Progress) => void;
  onError: (error: unknown) => void;
}

interface Run {
  work: Work;
  control: AbortController;
  start: number;
  progress: Progress;
}

/** Shorter work would only make the signs of it flicker. */
const quietMs = 150;

const runs = new Map<Job, Run>();
const bar = byId("progress", HTMLProgressElement);

export const grouped = (count: string): string => BigInt(count).toLocaleString("en");

function showProgress(): void {
  const run = [...runs.values()].findLast(({ start }) => performance.now() - start >= quietMs);
  button("stop").hidden = !run;
  bar.classList.toggle("busy", Boolean(run));
  const { fraction, count, best, bound } = run?.progress ?? {};
  if (fraction) bar.value = fraction;
  else bar.removeAttribute("value");
  const found = best
    ? `, best ${best}, bound ${bound ?? "unknown"}`
    : Number(count) > 2
      ? `, ${grouped(count ?? "")}`
      : "";
  part("activity").textContent = run
    ? `${run.work.doing}, ${Math.floor((performance.now() - run.start) / 1000)} s${found}`
    : "";
}

/** Does one piece of work at a time. */
export class Job {
  get isRunning(): boolean {
    return runs.has(this);
  }

  start(work: Work): void {
    this.cancel();
    const run: Run = { work, control: new AbortController(), start: performance.now(), progress: {} };
    const { signal } = run.control;
    const onProgress = (progress: Progress) => {
      run.progress = progress;
      work.onProgress?.(progress);
    };
    const timer = setInterval(showProgress, quietMs);
    runs.set(this, run);
    work
      .run((question, request) => ask(question, request, { signal, onProgress }))
      .catch((error: unknown) => {
        if (!signal.aborted) work.onError(error);
      })
      .finally(() => {
        clearInterval(timer);
        if (runs.get(this) === run) runs.delete(this);
        showProgress();
      });
  }

  cancel(): void {
    runs.get(this)?.control.abort();
    runs.delete(this);
  }
}

export function stopAll(): void {
  for (const [job, { work, progress }] of runs) {
    job.cancel();
    work.onStop(progress);
  }
}

/** What follows each edit, and what a button has asked for. */
export const following = new Job();
export const asked = new Job();
