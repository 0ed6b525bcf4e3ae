import assert from "node:assert/strict";
import { after, test } from "node:test";

import { openSite, sample } from "./browser.mjs";

const site = await openSite();
after(site.close);
const user = (name, act, settings) => test(name, () => site.visit(act, settings));

const twoWays = ".2.4.4.221434321";
const classic = (await sample("sudoku/classic.txt")).replace(/[^\d.]/g, "");

user("the count and the candidates follow digits that are typed into cells", async (me) => {
  await me.sees("#count", "One solution");
  await me.text.fill(twoWays);
  await me.sees("#count", "Many solutions");
  await me.hears(1, 1, /empty; candidates 1, 3$/);
  await me.cell(1, 1).click();
  await me.keys("3");
  await me.reads("32.4.4.221434321\n");
  await me.sees("#count", "One solution");
  await me.hears(1, 3, /candidates 1$/);
  await me.keys("ArrowRight", "ArrowRight", "3");
  await me.sees("#count", "No solution");
  await me.press("Why?");
  await me.sees("#answer", /r1c1[^]*r1c3/);
  await me.keys("Control+z", "Control+z");
  await me.reads(twoWays);
  await me.press("Redo");
  await me.sees("#count", "One solution");
});

user("quick keys all arrive, and numbers may have two figures", async (me) => {
  await me.text.fill("size 12");
  await me.cell(12, 12).waitFor();
  await me.cell(1, 1).click();
  await me.keys("1", "2", "ArrowRight", "1", "ArrowRight", "2", "ArrowDown", "5", "Delete", "ArrowDown", "7");
  await me.hears(3, 3, /: 7$/);
  for (const [column, digit] of [12, 1, 2].entries()) await me.hears(1, column + 1, new RegExp(`: ${digit}$`));
  await me.hears(2, 3, /empty/);
});

user("a rule is added by dragging, refused with a reason, and deleted", async (me) => {
  await me.text.fill("# Mine\nsize 4\n");
  await me.hears(4, 4, /candidates 1, 2, 3, 4$/);
  await me.cell(1, 1).dragTo(me.cell(1, 2));
  await me.page.getByLabel("Value of the rule").fill("99");
  await me.press("Add");
  await me.sees("#rule-error", /not 99/);
  await me.page.getByLabel("Value of the rule").fill("3");
  await me.press("Add");
  await me.reads("# Mine\nsize 4\ncage 3 r1c1 r1c2\n");
  await me.hears(1, 2, /candidates 1, 2; cage 3$/);
  await me.press("Count all");
  await me.sees("#answer", "48 solutions");
  await me.press("Delete cage 3 r1c1 r1c2");
  await me.reads("# Mine\nsize 4\n");
  await me.press("Undo");
  await me.sees("#rules", /cage 3/);
});

user("a thermometer is drawn by the keyboard alone", async (me) => {
  await me.text.fill("size 4");
  await me.hears(4, 4, /candidates 1, 2, 3, 4$/);
  while (!(await me.page.evaluate(() => document.activeElement.role === "gridcell"))) await me.keys("Tab");
  await me.keys("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowRight", "Enter", "t", "h", "Enter");
  await me.reads(/thermo r1c1 r1c2 r1c3 r1c4/);
  await me.hears(1, 3, /candidates 3; thermo$/);
  await me.keys("ArrowDown", "2");
  await me.hears(2, 4, /: 2$/);
});

user(
  "a phone has a keypad, and nothing sticks out",
  async (me) => {
    await me.sees("#count", "One solution");
    await me.page.getByLabel("Pick several cells").tap();
    for (const row of [1, 5]) await me.cell(row, 2).tap();
    await me.page.getByRole("button", { name: "7", exact: true }).tap();
    await me.hears(5, 2, /: 7/);
    await me.hears(1, 2, /: 7/);
    for (const view of ["Sudoku", "Tiling", "Exact cover"]) {
      await me.press(view);
      await me.sees("#count", /olution/);
      assert.equal(await me.page.evaluate(() => document.documentElement.scrollWidth), 360);
    }
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, colorScheme: "dark" },
);

user("the buttons solve, hint, rate, score and make puzzles", async (me) => {
  await me.text.fill(twoWays.replace(".", "1"));
  await me.press("Solution");
  await me.hears(2, 1, /: 3$/);
  assert.equal((await me.saves("Answer")).replace(/\D/g, ""), "1234341221434321");
  await me.press("Back to puzzle");
  await me.hears(2, 1, /empty/);
  for (const step of [1, 2, 3]) {
    await me.press("Next hint");
    await me.sees("#answer", new RegExp(`^Step ${step}: .*\n+.*r\\dc\\d`));
    assert.equal(await me.page.locator("#picture circle").count(), 1);
  }
  await me.press("Next hint");
  await me.sees("#answer", "Solved");

  await me.page.getByLabel("Kind of new puzzle").selectOption("subsets");
  await me.press("New puzzle");
  await me.cell(9, 9).waitFor();
  await me.sees("#count", "One solution");
  await me.press("Rating");
  await me.sees("#answer", /^Rating \d\.\d[^]*grade subsets/);

  await me.text.fill(await sample("target/example.txt"));
  await me.press("Target score");
  await me.sees("#answer", /^Best score 2860/);
});

user("a relaxed case shows its penalty and map", async (me) => {
  await me.text.fill(await sample("relaxed/clash.txt"));
  await me.press("Relaxed fill");
  await me.sees("#answer", /^Penalty 2\n+No grid has less\./);
  assert.match(await me.saves("Map"), /^<svg/);
  await me.text.fill("30 0");
  await me.sees("#count", "Penalty 0");
  assert.equal((await me.saves("Answer")).trim().split(/\s+/).length, 900 * 900);
  assert.ok(await me.page.locator("#picture svg").isVisible());
});

user("exported links, and files in UTF-16, read back", async (me) => {
  for (const site of ["f-puzzles", "SudokuPad", "ISS"]) {
    await me.text.fill("size 4\ncage 3 r1c1 r1c2");
    await me.press(`${site} link`);
    await me.text.fill(await me.page.getByRole("link").getAttribute("href"));
    await me.press("Count all");
    await me.sees("#answer", "48 solutions");
  }
  const buffer = Buffer.from(`\ufeff${classic}\r\n${twoWays}\r\n`, "utf16le");
  const [chooser] = await Promise.all([me.page.waitForEvent("filechooser"), me.press("Open…")]);
  await chooser.setFiles({ name: "two.txt", mimeType: "text/plain", buffer });
  await me.sees("#list-place", "Puzzle 1 of 2");
  await me.press("Next puzzle");
  await me.sees("#count", "Many solutions");
  assert.match(await me.saves("Picture"), /^<svg/);
  const cover = await me.saves("Exact-cover file");
  await me.press("Exact cover");
  await me.text.fill(cover);
  await me.sees("#count", "2 solutions");
});

user("an error points at its line, and a doubt offers its answers", async (me) => {
  await me.text.fill("size 4\n\ncage 99 r1c1 r1c2\nanti-king");
  await me.sees("#error", /not 99/);
  assert.ok(await me.page.getByRole("button", { name: "Solution", exact: true }).isDisabled());
  await me.press("Line 3");
  await me.page.keyboard.type("odd r1c1");
  await me.reads("size 4\n\nodd r1c1\nanti-king");
  await me.sees("#error", "");

  const grid = Array.from({ length: 4 }, () => [{}, {}, {}, {}]);
  await me.text.fill(JSON.stringify({ size: 4, grid, wormhole: [{ cells: ["R1C1"] }] }));
  await me.sees("#error", /wormhole/);
  await me.press("Leave out unknown rules");
  await me.sees("#count", "Many solutions");
  await me.page.reload();
  await me.sees("#notes", /Leave out unknown rules/);
});

user("a long count shows progress, and ends on Stop or an edit", async (me) => {
  await me.press("Clear");
  await me.press("Count all");
  await me.sees("#activity", /^Counting, \d+ s, [\d,]+$/);
  await me.press("Stop");
  await me.sees("#answer", /^Stopped: at least [\d,]+ solutions$/);

  await me.press("Tiling");
  await me.sees("#count", "9,356 solutions");
  await me.text.fill("board 20x20\npieces tetrominoes any");
  await me.sees("#count", "Counting…");
  await me.sees("#activity", /Searching/);
  await me.keys("Escape");
  await me.sees("#count", /^Stopped: at least/);
  await me.press("Start again");
  await me.sees("#count", "Counting…");
  await me.text.fill("board 3x20\npieces pentominoes");
  await me.sees("#count", "8 solutions");
  await me.sees("#activity", "");
});

user("a reload and a shared link restore the puzzle", async (me) => {
  const text = "# 50% + “more” & <b>#1</b>\nsize 4\nodd r1c1\n";
  await me.press("Tiling");
  await me.text.fill("board 2x3\npieces dominoes any");
  await me.press("Sudoku");
  await me.text.fill(text);
  await me.page.reload();
  await me.reads(text);
  await site.visit((friend) => friend.reads(text), { address: me.page.url() });
  await me.press("Tiling");
  await me.sees("#count", "3 solutions");
  // A link of the first version, which every release must open.
  await me.page.goto(`${site.url}#v=1&view=tile&text=board+3x20%0Apieces+pentominoes&distinct=true`);
  await me.sees("#count", "2 solutions");
});

user("a paste replaces an example, and Back leads to the text before", async (me) => {
  await me.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await me.text.click();
  await me.page.evaluate((text) => navigator.clipboard.writeText(text), twoWays);
  await me.keys("Control+v");
  await me.reads(twoWays);
  await me.pick("Classic");
  await me.sees("#count", "One solution");
  await me.page.reload();
  await me.sees("#count", "One solution");
  await me.page.goBack();
  await me.reads(twoWays);
  await me.press("Copy link");
  await me.until(() => me.page.evaluate(() => navigator.clipboard.readText()), me.page.url());
});

user("a text that is too long for an address is still kept", async (me) => {
  const buffer = Buffer.from(`${classic}\n`.repeat(8000));
  await me.page.locator("#file").setInputFiles({ name: "many.txt", mimeType: "text/plain", buffer });
  await me.sees("#notes", /too long for a link/);
  await me.page.reload();
  await me.sees("#list-place", "Puzzle 1 of 8000");
  assert.equal(await me.saves("Text"), buffer.toString());
});

user("tilings are drawn, counted and listed, or ruled out", async (me) => {
  await me.press("Tiling");
  await me.text.fill(await sample("tile/pentominoes-3x20.txt"));
  await me.page.getByLabel("Count symmetric tilings once").check();
  await me.sees("#count", "2 solutions");
  const first = await me.saves("Picture");
  await me.press("Next solution");
  await me.sees("#answer", "Solution 2");
  assert.notEqual(await me.saves("Picture"), first);
  await me.press("Next solution");
  await me.sees("#answer", /It is the last/);
  await me.press("Previous solution");
  await me.sees("#answer", "Solution 1");
  assert.equal(await me.saves("Picture"), first);
  await me.pick("Mutilated chessboard");
  await me.sees("#count", "No solution");
  await me.sees("#answer", /^Why not\n+./);
});

user("Algorithm X goes forward and back, and names stay text", async (me) => {
  await me.press("Exact cover");
  await me.text.fill("<img/src=x> b c\n<img/src=x> b |1\nb c |2\n<img/src=x> |0.5\n");
  await me.sees("#listing", "b c |2\n<img/src=x> |0.5\n");
  await me.press("Best cost");
  await me.sees("#answer", "Best cost 2.5");
  await me.press("Algorithm X steps");
  for (const words of [
    /Choose the item “c”/,
    /Take option 2/,
    /“<img\/src=x>”/,
    /option 3/,
    /A solution: options 2, 3/,
  ]) {
    await me.press("Forward →");
    await me.sees("#step-words", words);
  }
  for (let back = 0; back < 3; ++back) await me.press("← Back");
  await me.sees("#step-words", /^Step 2 of 7/);
  const rows = await me.page.locator("#matrix tbody tr").evaluateAll((all) => all.map((row) => row.ariaLabel));
  assert.deepEqual(rows, ["Option 1: gone", "Option 2: chosen", "Option 3: live"]);
  assert.equal(await me.page.locator("main img").count(), 0);
  assert.match(await me.saves("CNF"), /^p cnf/m);
});

user("every example is answered", async (me) => {
  for (const option of await me.page.locator("#examples optgroup option").all()) {
    await me.text.fill("?\n?!");
    await me.sees("#count", /cannot be read|No solution/);
    const file = await option.getAttribute("value");
    await me.pick(await option.textContent());
    await me.reads(await sample(file.replace("puzzles/", "")));
    await me.sees("#count", /solution|^Penalty|Counting/);
  }
});
