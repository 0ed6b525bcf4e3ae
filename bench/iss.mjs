// Times sigh's Interactive Sudoku Solver for variants.py: node iss.mjs FOLDER < PUZZLES
//
// FOLDER is a checkout of it. For each line of the input this prints the count, up to 2, and the seconds for set-up and
// search: by its own timers or in CPU time, whichever is less, so that neither a busy machine nor node's compiler
// threads count against it.

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

globalThis.self = globalThis;
globalThis.VERSION_PARAM = "";
const { SimpleSolver } = await import(pathToFileURL(`${process.argv[2]}/js/sandbox/simple_solver.js`));

const solver = new SimpleSolver();
for await (const puzzle of createInterface({ input: process.stdin })) {
  const before = process.cpuUsage();
  const count = solver.countSolutions(puzzle, 2);
  const { user, system } = process.cpuUsage(before);
  const { setupTimeMs, runtimeMs } = solver.latestStats();
  console.log(count, Math.min((setupTimeMs + runtimeMs) / 1e3, (user + system) / 1e6));
}
