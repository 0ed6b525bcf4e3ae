/** dlx as WebAssembly, for browsers and Node. */

import createEngine from "./engine.js";
import { DlxError, type Fault } from "./error.js";
import type { Answer, Progress, Question, Request } from "./questions.js";

export { DlxError };
export type * from "./questions.js";

/** Answers on the caller's thread, and throws `DlxError`. A long search calls `onProgress` a few times a second. */
export type Ask = <Q extends Question>(
  question: Q,
  request: Request<Q>,
  onProgress?: (progress: Progress) => void,
) => Answer<Q>;

/** Starts an engine. Workers start sooner if they share one `compiled` engine.wasm. */
export async function load(compiled?: WebAssembly.Module): Promise<Ask> {
  const engine = await createEngine({
    instantiateWasm:
      compiled &&
      ((imports, receive) => {
        receive(new WebAssembly.Instance(compiled, imports));
      }),
  });
  let listener: ((progress: Progress) => void) | undefined;
  const reporter = engine.addFunction((json) => listener?.(JSON.parse(engine.UTF8ToString(json)) as Progress), "vp");

  return (question, request, onProgress) => {
    listener = onProgress;
    const name = engine.stringToNewUTF8(question);
    const json = engine.stringToNewUTF8(JSON.stringify(request));
    try {
      const answer = JSON.parse(engine.UTF8ToString(engine._dlx_ask(name, json, reporter))) as object;
      if ("error" in answer) throw new DlxError(answer as Fault);
      return answer as Answer<typeof question>;
    } finally {
      engine._free(name);
      engine._free(json);
    }
  };
}
