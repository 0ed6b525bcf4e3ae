/** Answers one question at a time for pool.ts. */

import { DlxError, load, type Ask, type Progress, type Question, type Request } from "../dlx.js";
import type { Fault } from "../error.js";

export interface Order {
  engine: WebAssembly.Module;
  question: Question;
  request: Request<Question>;
}

/** After a `crash`, the engine is not to be trusted. */
export type Reply = { progress: Progress } | { answer: unknown } | { fault: Fault } | { crash: string };

const reply = (message: Reply) => self.postMessage(message);
let ask: Ask | undefined;

self.onmessage = async ({ data: { engine, question, request } }: MessageEvent<Order>) => {
  try {
    ask ??= await load(engine);
    reply({ answer: ask(question, request, (progress) => reply({ progress })) });
  } catch (error) {
    if (error instanceof DlxError) reply({ fault: { error: error.message, line: error.line, choices: error.choices } });
    else reply({ crash: String(error) });
  }
};
