// Makes pages with the binaries, and opens them from files in a headless browser:
// Chromium, or Firefox if JUGS_BROWSER is `firefox`.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const PROJECT = fileURLToPath(new URL("../..", import.meta.url));
const BINARIES = path.resolve(PROJECT, process.env.CARGO_TARGET_DIR ?? "target", "debug");

const SCRATCH = fs.mkdtempSync(path.join(os.tmpdir(), "jugs-browser-"));
process.once("exit", () => fs.rmSync(SCRATCH, { recursive: true }));

export const PHONE = { viewport: { width: 360, height: 740 } };
/** It is short enough to be shown whole, and fit for a file's name. */
export const MARKUP = `"'><img src=x onerror=alert(1)>`;

export const IS_FIREFOX = process.env.JUGS_BROWSER === "firefox";

function onPath(...names) {
  const folders = process.env.PATH.split(path.delimiter);
  const places = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return places.find((place) => fs.existsSync(place)) ?? assert.fail(`${names[0]} is not on PATH`);
}

/** Firefox takes the colour scheme only here, and Chromium only from the options of `visit`. */
export function launch(colorScheme = "light") {
  if (IS_FIREFOX) {
    return firefox.launch({
      // This channel drives an ordinary Firefox, through WebDriver BiDi.
      channel: "moz-firefox",
      executablePath: onPath("firefox-esr", "firefox"),
      firefoxUserPrefs: {
        "ui.prefersReducedMotion": 1,
        // Playwright would wait for ever for a page that Back restores from memory.
        "browser.sessionhistory.max_total_viewers": 0,
        "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1,
      },
    });
  }
  return chromium.launch({
    executablePath: onPath("chromium"),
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
export function makePage(files, command, status) {
  return `${run(files, [...command, "--html", "page.html"], status)}/page.html`;
}

/** Runs a binary in a folder of `files`, and returns that folder's URL. */
export function run(files, [binary, ...words], status) {
  const folder = fs.mkdtempSync(path.join(SCRATCH, "page-"));
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), text);
  }
  const options = { cwd: folder, stdio: ["ignore", "ignore", "pipe"], encoding: "utf8" };
  const ran = spawnSync(path.join(BINARIES, binary), words, options);
  assert.equal(ran.status, status, ran.error ?? ran.stderr);
  return pathToFileURL(folder).href;
}

/** Gives `use` the page, and fails if that reported an error, raised an alert or asked for anything. */
export async function visit(browser, url, use, options = {}) {
  const page = await browser.newPage({
    viewport: { width: 1280, height: 800 },
    reducedMotion: "reduce",
    ...options,
  });
  const surprises = [];
  const isOwn = (request) => request.isNavigationRequest() || request.url().startsWith("data:");
  page.on("request", (request) => isOwn(request) || surprises.push(`request for ${request.url()}`));
  page.on("pageerror", (error) => surprises.push(`error: ${error.message}`));
  // What the content security policy blocks is reported here.
  page.on("console", (message) => surprises.push(`console: ${message.text()}`));
  page.on("dialog", (alert) => (surprises.push(`alert: ${alert.message()}`), alert.dismiss()));
  try {
    await page.goto(url);
    await use(page);
  } finally {
    await page.close();
    assert.deepEqual(surprises, []);
  }
}

// Playwright gives Firefox a number of inches where it expects centimetres.
const A4 = IS_FIREFOX ? { width: "21in", height: "29.7in" } : { format: "A4" };

/** The text of each sheet when the page is printed. */
export async function printed(page) {
  const input = await page.pdf({ ...A4, preferCSSPageSize: true });
  const read = spawnSync(onPath("pdftotext"), ["-raw", "-", "-"], { input, encoding: "utf8" });
  return read.stdout.split("\f").slice(0, -1);
}

/** The height in points of the smallest word on paper. */
export async function smallestPrint(page) {
  const input = await page.pdf({ ...A4, preferCSSPageSize: true });
  const read = spawnSync(onPath("pdftotext"), ["-bbox", "-", "-"], { input, encoding: "utf8" });
  const boxes = read.stdout.matchAll(/yMin="([\d.]+)".*?yMax="([\d.]+)">\w\w/g);
  return Math.min(...[...boxes].map(([, top, bottom]) => bottom - top));
}

export async function levels(page) {
  return (await page.locator("#level-a, #level-b").allTextContents()).map(Number);
}

export async function assertFitsWidth(page, selector) {
  const [needed, given] = await page
    .locator(selector)
    .evaluate((element) => [element.scrollWidth, element.clientWidth]);
  assert.ok(needed <= given, `${selector} needs ${needed} px of ${given}`);
}

/** Runs in the page: the texts whose contrast is below the 4.5 that WCAG asks for. */
export function faintTexts() {
  const luminance = (colour) => {
    const linear = colour
      .match(/\d+/g)
      .map((part) => (part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4));
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05;
  };
  const background = (element) => {
    const colour = getComputedStyle(element).backgroundColor;
    return colour.startsWith("rgba") ? background(element.parentElement) : colour;
  };
  const hasText = (element) =>
    [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
  const texts = [...document.body.querySelectorAll("*")].filter(
    (element) => element.checkVisibility() && hasText(element),
  );
  const faint = texts.filter((element) => {
    const style = getComputedStyle(element);
    const ratio =
      luminance(element instanceof SVGElement ? style.fill : style.color) /
      luminance(background(element));
    return Math.max(ratio, 1 / ratio) < 4.5;
  });
  return faint.map((element) => element.textContent);
}
