// Times how soon the page's candidates follow an edit, in Chromium: node page.mjs FILE
//
// FILE has a puzzle a line, up to a tab. In each 9×9 one, a cell's first candidate is typed, and then the last rule is
// deleted. The time runs from the key or the click until the frame with the candidates is drawn.

import { readFileSync } from "node:fs";

import { openSite } from "../tests/web/browser.mjs";

const limitMs = 3000;

/** Runs in the page. */
function watch(limitMs) {
  window.taken = new Promise((resolve) => {
    let start;
    for (const kind of ["keydown", "click"]) addEventListener(kind, (event) => (start ??= event.timeStamp), true);
    const count = document.getElementById("count");
    new MutationObserver(() => {
      if (!start || !/solution/.test(count.textContent)) return;
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    }).observe(document.getElementById("picture"), { childList: true });
    setTimeout(() => resolve(limitMs), limitMs);
  });
}

const times = { digit: [], rule: [] };
const site = await openSite();
await site.visit(async (me) => {
  const time = async (edit, act) => {
    await me.page.evaluate(watch, limitMs);
    await act();
    times[edit].push(await me.page.evaluate(() => window.taken));
  };
  for (const line of readFileSync(process.argv[2], "utf8").trim().split("\n")) {
    await me.text.fill("?!");
    await me.sees("#count", /cannot be read/);
    await me.text.fill(line.split("\t")[0]);
    await me.sees("#count", /solution/);
    await me.sees("#activity", "");
    const open = me.page.getByRole("gridcell", { name: /candidates/ }).first();
    const rules = me.page.getByRole("button", { name: /^Delete/ });
    if ((await me.page.getByRole("gridcell").count()) !== 81 || !(await open.count()) || !(await rules.count()))
      continue;
    await open.click();
    const [, digit] = (await open.getAttribute("aria-label")).match(/candidates (\w)/);
    await time("digit", () => me.keys(digit));
    await time("rule", () => rules.last().click());
  }
});
await site.close();

console.log("| edit | puzzles | median, ms | within 100 ms |\n| --- | ---: | ---: | ---: |");
for (const [edit, all] of Object.entries(times)) {
  const median = all.toSorted((one, other) => one - other)[all.length >> 1];
  console.log(`| ${edit} | ${all.length} | ${median.toFixed(0)} | ${all.filter((ms) => ms <= 100).length} |`);
}
