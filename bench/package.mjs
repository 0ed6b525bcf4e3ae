// Times the WebAssembly package for variants.py, as iss.mjs times ISS, but with the reading: node package.mjs FOLDER < PUZZLES

import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const { load } = await import(pathToFileURL(`${process.argv[2]}/dist/dlx.js`));

const ask = await load();
for await (const text of createInterface({ input: process.stdin })) {
  const [start, before] = [performance.now(), process.cpuUsage()];
  const { count } = ask("sudoku count", { text, most: 2 });
  const { user, system } = process.cpuUsage(before);
  console.log(count, Math.min((performance.now() - start) / 1e3, (user + system) / 1e6));
}
