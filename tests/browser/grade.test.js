// The pages of `grade`: the class report with scores, and a student's own page.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import {
  assertFitsWidth,
  faintTexts,
  IS_FIREFOX,
  launch,
  levels,
  MARKUP,
  PHONE,
  printed,
  run,
  visit,
} from "./harness.js";

const program = (goal, ending = "") => `#include <stdio.h>
int main(void) {
  for (int A, B, C, a, b, n; scanf("%d %d %d", &A, &B, &C) == 3; puts("success${ending}"))
    for (a = b = 0; b != ${goal};)
      if (a == 0) a = A, puts("fill A");
      else if (b == B) b = 0, puts("empty B");
      else n = a < B - b ? a : B - b, a -= n, b += n, puts("pour A B");
}`;
const FILES = {
  "class/Student 1.c": program("C"),
  "class/Student 2 Zoë.c": program("(B > 20 ? B : C)"),
  "class/Student 3.pdf": "",
  "class/Student 10.c": program("C", " "),
  [`class/${MARKUP}.c`]: `int main() { ${"a_name_that_is_not_declared + ".repeat(9)} 1; }`,
};
const names = (page) => page.locator("tbody tr:not([hidden]) bdi").allTextContents();

describe("a graded course", () => {
  let browser, report, feedback;
  before(async () => {
    browser = await launch();
    const folder = run(
      FILES,
      ["jugs-check", "grade", "class", "--out=out", "--max=30", "--no-sandbox"],
      0,
    );
    report = `${folder}/out/class.html`;
    feedback = ["Student 2 Zoë", "img src_x onerror_alert_1", "Student 3"].map(
      (name) => `${folder}/out/feedback/${name}.html`,
    );
    const twice = { "class/a.c": program("(B > 20 ? B : C)", " ") };
    feedback.push(
      `${run(twice, ["jugs-check", "grade", "class", "--out=out", "--max=30", "--no-sandbox"], 0)}/out/feedback/a.html`,
    );
  });
  after(() => browser.close());

  it("sorts by score, with those who have none at the end", () =>
    visit(browser, report, async (page) => {
      await page.locator("thead button").nth(1).click();
      assert.deepEqual(await names(page), [
        "Student 1",
        "Student 10",
        "Student 2 Zoë",
        MARKUP,
        "Student 3",
      ]);
      assert.deepEqual(await page.locator("td.score").allTextContents(), ["100", "80", "30", "0"]);
    }));

  it("filters by score, by diagnosis and by having nothing to run", () =>
    visit(browser, report, async (page) => {
      for (const [bar, name] of [
        ["#scores [data-score='80']", "Student 10"],
        ["#diagnoses [data-diagnosis=threshold]", "Student 2 Zoë"],
        ["#verdicts .none", "Student 3"],
      ]) {
        await page.click(bar);
        assert.deepEqual(await names(page), [name]);
      }
      assert.match(await page.textContent(".reason"), /found: Student 3.pdf/);
    }));

  it("leads from a verdict to its test, and from a name to the student's page", () =>
    visit(browser, report, async (page) => {
      await page.fill("#search", "zoe");
      await page.click("tbody tr:not([hidden]) .verdict button");
      assert.match(await page.textContent("#run"), /secret\/large/);
      await page.click("#close");
      await page.click("tbody tr:not([hidden]) a");
      await page.waitForSelector("#player:not([hidden])");
      assert.equal(await page.textContent("#score"), "30 of 100");
      assert.match(await page.textContent(".example"), /1 21 1/);
      assert.deepEqual(await levels(page), [0, 21]);
    }));

  it("leaves Space, Home and End to the page until the replay is in view", () => {
    const check = async (page) => {
      for (const key of ["Home", " "]) await page.keyboard.press(key);
      await page.waitForFunction(() => scrollY > 0);
      assert.deepEqual([await levels(page), await page.textContent("#play")], [[0, 21], "Play"]);
      await page.focus("#listing");
      await page.locator("#listing").scrollIntoViewIfNeeded();
      await page.keyboard.press("Home");
      assert.deepEqual(await levels(page), [0, 0]);
    };
    return visit(browser, feedback[0], check, { viewport: { width: 1280, height: 400 } });
  });

  it("replays each of a student's faults where it is explained", () =>
    visit(browser, feedback[3], async (page) => {
      const task = (index) => page.locator("article").nth(index).locator("#task").textContent();
      assert.match(await task(0), /jugs of 1 and 21/);
      await page.click(".to-replay:not([hidden])");
      assert.match(await task(1), /jugs of 1 and 1,/);
    }));

  for (const colorScheme of ["light", "dark"]) {
    it(`fits a phone and is legible in the ${colorScheme} theme`, async () => {
      const themed = await launch(colorScheme);
      const check = async (page) => {
        await assertFitsWidth(page, "html");
        assert.deepEqual(await page.evaluate(faintTexts), []);
      };
      try {
        for (const url of [report, ...feedback])
          await visit(themed, url, check, { ...PHONE, colorScheme });
      } finally {
        await themed.close();
      }
    });
  }

  it("prints dark text even in the dark theme", { skip: IS_FIREFOX }, () => {
    const check = async (page) => {
      const ink = () => page.evaluate(() => getComputedStyle(document.body).color);
      await page.emulateMedia({ media: "print" });
      const onPaper = await ink();
      await page.emulateMedia({ media: "screen", colorScheme: "light" });
      assert.equal(onPaper, await ink());
    };
    return visit(browser, feedback[0], check, { colorScheme: "dark" });
  });

  it("prints a student's page with the whole of the compiler's message", () =>
    visit(browser, feedback[1], async (page) => {
      const text = (await printed(page)).join("");
      assert.match(text, /0 of 100.*small.*Compiler.*reported\s+only\s+once/s);
    }));
});
