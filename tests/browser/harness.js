// Makes pages with the binaries, and opens them from files in headless Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const BINARIES = path.resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target", "debug");

const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), "jugs-browser-"));
process.once("exit", () => fs.rmSync(SCRATCH, { recursive: true }));

export const PHONE = { viewport: { width: 360, height: 740 } };
/** It is short enough to be shown whole, and fit for a file's name. */
export const MARKUP = `"'><img src=x onerror=alert(1)>`;

export function launch() {
  const places = process.env.PATH.split(path.delimiter).map((it) => path.join(it, "chromium"));
  const executablePath = places.find((it) => fs.existsSync(it));
  assert.ok(executablePath, "chromium is not on PATH");
  return chromium.launch({
    executablePath,
    // Chromium does not start as root with its sandbox on.
    chromiumSandbox: process.getuid?.() !== 0,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** Runs a binary with `--html` in a folder of `files`, and returns the page's URL. */
export function makePage(files, [binary, ...words], status) {
  const folder = fs.mkdtempSync(path.join(SCRATCH, "page-"));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  const options = { cwd: folder, stdio: ["ignore", "ignore", "pipe"], encoding: "utf8" };
  const ran = spawnSync(path.join(BINARIES, binary), [...words, "--html", "page.html"], options);
  assert.equal(ran.status, status, ran.error ?? ran.stderr);
  return pathToFileURL(path.join(folder, "page.html")).href;
}

/** Gives `use` the page, and fails if that reported an error, raised an alert or asked for anything. */
export async function visit(browser, url, use, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  const surprises = [];
  page.on("request", (it) => it.url() === url || surprises.push(`request for ${it.url()}`));
  page.on("pageerror", (it) => surprises.push(`error: ${it.message}`));
  // What the content security policy blocks is reported here.
  page.on("console", (it) => surprises.push(`console: ${it.text()}`));
  page.on("dialog", (it) => (surprises.push(`alert: ${it.message()}`), it.dismiss()));
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(surprises, []);
  }
}

export async function levels(page) {
  return (await page.locator("#level-a, #level-b").allTextContents()).map(Number);
}

export async function assertFitsWidth(page, selector) {
  const [needed, given] = await page
    .locator(selector)
    .evaluate((it) => [it.scrollWidth, it.clientWidth]);
  assert.ok(needed <= given, `${selector} needs ${needed} px of ${given}`);
}
