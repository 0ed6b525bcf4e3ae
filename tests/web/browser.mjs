// The built site in headless Chromium, served from a subfolder on this machine.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { extname } from "node:path";

export const root = new URL("../../", import.meta.url);
export const sample = (name) => readFile(new URL(`puzzles/${name}`, root), "utf8");

const { chromium } = createRequire(new URL("apps/web/", root))("playwright-core");
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** Only a failure takes so long, even on a busy machine. */
const patienceMs = 120_000;

async function serve(request, response) {
  const path = new URL(request.url, "http://localhost").pathname.replace(/^\/dlx\//, "") || "index.html";
  const body = await readFile(new URL(`build/web/site/${path}`, root)).catch(() => undefined);
  response.writeHead(body ? 200 : 404, { "content-type": types[extname(path)] ?? "application/octet-stream" });
  response.end(body);
}

export async function openSite() {
  const server = createServer(serve).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/dlx/`;
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: ["--disable-gpu", "--disable-quic"],
  });

  /** Runs `act` on a fresh page, which must have no error and ask for nothing from elsewhere. */
  async function visit(act, { address = url, ...settings } = {}) {
    const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, ...settings });
    context.setDefaultTimeout(patienceMs);
    const faults = [];
    context.on("weberror", (error) => faults.push(error.error()));
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
    try {
      const user = new User(await context.newPage());
      await user.page.goto(address);
      await user.page.locator("#count", { hasNotText: "Loading" }).waitFor();
      await act(user);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }

  return { url, visit, close: () => browser.close().finally(() => server.close()) };
}

class User {
  constructor(page) {
    this.page = page;
    this.text = page.getByLabel("Text of the puzzle");
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  cell(row, column) {
    return this.page.getByRole("gridcell", { name: `Row ${row}, column ${column}:` });
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async pick(example) {
    await this.page.getByLabel("Examples").selectOption({ label: example });
  }

  /** Waits until what `read` gives is the string, or matches the pattern. */
  async until(read, wanted) {
    const fits = (text) => (wanted instanceof RegExp ? wanted.test(text) : text === wanted);
    for (const end = Date.now() + patienceMs; ; await this.page.waitForTimeout(20)) {
      const text = await read();
      if (fits(text)) return text;
      assert.ok(Date.now() < end, `${JSON.stringify(text)} is not ${wanted}`);
    }
  }

  sees(selector, wanted) {
    return this.until(() => this.page.locator(selector).innerText(), wanted);
  }

  hears(row, column, wanted) {
    return this.until(() => this.cell(row, column).getAttribute("aria-label"), wanted);
  }

  reads(wanted) {
    return this.until(() => this.text.inputValue(), wanted);
  }

  async saves(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return readFile(await download.path(), "utf8");
  }
}
