// Times sigh's Interactive Sudoku Solver for variants.py: node iss.mjs FOLDER < PUZZLES
//
// FOLDER is a checkout of it. For each line of the input this prints the count, up to 2, the seconds by its own timers
// for set-up and search, and its guesses.

import { createInterface } from 'node:readline';
import { pathToFileURL } from 'node:url';

globalThis.self = globalThis;
globalThis.VERSION_PARAM = '';
const { SimpleSolver } = await import(pathToFileURL(`${process.argv[2]}/js/sandbox/simple_solver.js`));

const solver = new SimpleSolver();
for await (const puzzle of createInterface({ input: process.stdin })) {
  const count = solver.countSolutions(puzzle, 2);
  const { setupTimeMs, runtimeMs, guesses } = solver.latestStats();
  console.log(count, (setupTimeMs + runtimeMs) / 1000, guesses);
}
