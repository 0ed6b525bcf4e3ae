/** Runs each question in a worker of its own. A search cannot hear a message, so stopping it ends its worker. */

import { DlxError } from "../error.js";
import type { Answer, Progress, Question, Request } from "../questions.js";
import type { Order, Reply } from "./worker.js";

/** A search that ends so soon after its stop is cheaper to wait for than its worker is to replace. */
const graceMs = 50;
/** A worker never gives memory back, and one that ran for so long may have taken much. */
const longSearchMs = 1000;

const engine = fetch(new URL("../engine.wasm", import.meta.url)).then(async (response) =>
  WebAssembly.compile(await response.arrayBuffer()),
);
let idle = [hire(), hire()];

function hire(): Worker {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => (idle = idle.filter((other) => other !== worker));
  return worker;
}

export interface Watch {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export async function ask<Q extends Question>(
  question: Q,
  request: Request<Q>,
  { signal, onProgress }: Watch = {},
): Promise<Answer<Q>> {
  const order: Order = { engine: await engine, question, request };
  signal?.throwIfAborted();
  const worker = idle.pop() ?? hire();
  const start = performance.now();
  let isBusy = true;
  const release = (isFit: boolean) => {
    if (!isBusy) return;
    isBusy = false;
    if (isFit) {
      idle.push(worker);
    } else {
      worker.terminate();
      idle.unshift(hire());
    }
  };

  return new Promise((resolve, reject) => {
    const fail = (message: string) => {
      release(false);
      reject(new Error(`the solver failed: ${message}`));
    };
    signal?.addEventListener("abort", () => {
      setTimeout(() => release(false), graceMs);
      reject(signal.reason as Error);
    });
    worker.onerror = () => fail("its worker could not be loaded");
    worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
      if ("progress" in reply) {
        if (!signal?.aborted) onProgress?.(reply.progress);
      } else if ("crash" in reply) {
        fail(reply.crash);
      } else {
        release(performance.now() - start < longSearchMs);
        if ("fault" in reply) reject(new DlxError(reply.fault));
        else resolve(reply.answer as Answer<Q>);
      }
    };
    worker.postMessage(order);
  });
}
