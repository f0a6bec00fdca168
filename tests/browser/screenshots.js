// Takes the pictures in docs/ again: `cargo build && node tests/browser/screenshots.js`.
import fs from "node:fs";
import path from "node:path";
import { PROJECT, launch, makePage, visit } from "./harness.js";

const OVERSHOOTS =
  "fill A\npour A B\nfill A\npour A B\nempty B\npour A B\nfill A\npour A B\nfill A\npour A B\nsuccess\n";
const CLASS = [
  "accepted/bfs_grid.cpp",
  "accepted/cycle.c",
  "accepted/cycle_either.py",
  "compile_error/includes_conio.c",
  "presentation_error/trailing_space.c",
  "run_time_error/crash_on_c_equals_b.c",
  "wrong_answer/move_buffer_100.c",
  "wrong_answer/move_buffer_1000.c",
  "wrong_answer/stale_state.cpp",
  "wrong_answer/wrong_capacity.cpp",
];

const source = (name) => fs.readFileSync(path.join(PROJECT, "testdata/submissions", name));
const sources = Object.fromEntries(
  CLASS.map((file) => [`class/${path.basename(file)}`, source(file)]),
);
const pages = {
  replay: makePage({ "t.in": "3 5 4\n", "t.out": OVERSHOOTS }, ["jugs-check", "t.in", "t.out"], 1),
  class: makePage(sources, ["jugs-check", "judge", "class"], 1),
};

const browser = await launch();
for (const [name, url] of Object.entries(pages)) {
  const shoot = (page) =>
    page.screenshot({ path: path.join(PROJECT, "docs", `${name}.png`), fullPage: true });
  await visit(browser, url, shoot, { viewport: { width: 1340, height: 760 } });
}
await browser.close();
