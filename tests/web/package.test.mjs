// The package as its users get it: packed, and installed outside the checkout.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { root, sample } from "./browser.mjs";

const inCheckout = (path) => fileURLToPath(new URL(path, root));
const home = mkdtempSync(join(tmpdir(), "dlx-package-"));
after(() => rmSync(home, { recursive: true }));
const run = (program, ...words) => execFileSync(program, words, { cwd: home, encoding: "utf8" });

writeFileSync(join(home, "package.json"), '{ "type": "module" }');
const packed = run("npm", "pack", "--silent", "--ignore-scripts", inCheckout("apps/web")).trim();
run("npm", "install", "--silent", "--offline", "--no-audit", `./${packed}`);
writeFileSync(join(home, "entry.js"), 'export * from "dlx-solver";');
const { load, DlxError } = await import(pathToFileURL(join(home, "entry.js")));
const ask = await load();

test("the manual's program has the right types, and prints what it says", () => {
  const [, program] = readFileSync(inCheckout("docs/web.md"), "utf8").match(/```js\n([^]*?)```/);
  writeFileSync(join(home, "manual.ts"), program);
  run(inCheckout("apps/web/node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "manual.ts");
  const promised = [...program.matchAll(/\/\/ (.*\n)/g)].map(([, line]) => line);
  assert.equal(run("node", "manual.js"), promised.join(""));
});

test("it meets the expectations of the sample corpus", async () => {
  const jobs = {
    count: (text) => ask("cover count", { text }).count,
    best: (text) => ask("cover best", { text }).best ?? "none",
    "best-max": (text) => ask("cover best", { text, maximize: true }).best,
    "sudoku-count": (text) => ask("sudoku count", { text }).count,
    target: (text) => ask("sudoku target", { text }).best,
    "tile-count": (text) => ask("tile count", { text }).count,
    "tile-distinct": (text) => ask("tile count", { text, distinct: true }).count,
  };
  const cases = [...(await sample("corpus.regress")).matchAll(/^(\S+) +(\S+) += (\S+)/gm)].filter(
    ([, job]) => jobs[job],
  );
  assert.ok(cases.length > 25);
  for (const [line, job, file, expected] of cases) assert.equal(jobs[job](await sample(file)), expected, line);
});

test("a limit stops a count, which reports its progress", () => {
  const reports = [];
  const { status, count } = ask("sudoku count", { text: "", seconds: 1.5 }, (progress) => reports.push(progress));
  assert.equal(status, "stopped");
  assert.ok(BigInt(count) >= BigInt(reports.at(-1).count));
});

test("mistakes are errors, after which it goes on", () => {
  assert.throws(() => ask("cover count", { text: "a b\na\nc\n" }), { name: "DlxError", line: 3 });
  assert.throws(() => ask("sudoku set digit", { text: "", cells: [81], digit: 1 }), DlxError);
  assert.throws(() => ask("sudoku set digit", { text: "", cells: [0], digit: 65537 }), DlxError);
  assert.throws(() => ask("sudoku count", { text: 7 }), DlxError);
  assert.throws(() => ask("sudoku export", { text: "", to: "paper" }), DlxError);
  assert.throws(() => ask("divine", {}), DlxError);
  assert.equal(ask("sudoku count", { text: "size 4" }).count, "288");
});

test("it has the project's version", () => {
  const { version } = JSON.parse(readFileSync(join(home, "node_modules/dlx-solver/package.json")));
  assert.ok(readFileSync(inCheckout("CMakeLists.txt"), "utf8").includes(`VERSION ${version} `));
});

test("the site is under 2 MB compressed", () => {
  const files = readdirSync(inCheckout("build/web/site"), { recursive: true, withFileTypes: true });
  const sizes = files
    .filter((each) => each.isFile())
    .map((each) => gzipSync(readFileSync(join(each.parentPath, each.name))).length);
  assert.ok(sizes.length > 20 && sizes.reduce((sum, size) => sum + size) < 2_000_000);
});
