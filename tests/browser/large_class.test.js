// The class report at the size of a real class: finding one's way in it, and printing it.
import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import { launch, makePage, printed, run, smallestPrint, visit } from "./harness.js";

const [STUDENTS, TESTS] = [120, 20];
const LABELS = { 3: " Zoë", 4: " Zoe\u0308", 5: " Søren", 6: " 张三", 7: " Yıldız", 8: " Strauß" };
const nameOf = (number) => `Student ${number}${LABELS[number] ?? ""}.c`;

/** Test N is `1 N 1`. Equal sources are compiled only once, so there are just four. */
const failingFrom = (test) => `#include <stdio.h>
int main(void) { int a, b; scanf("%d %d", &a, &b); puts(b < ${test} ? "fill A\\nsuccess" : "success"); }`;
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1);
const FILES = Object.fromEntries([
  ...upTo(TESTS).map((test) => [`tests/t${`${test}`.padStart(2, "0")}.in`, `1 ${test} 1\n`]),
  ...upTo(STUDENTS).map((number) => [
    `class/${nameOf(number)}`,
    failingFrom([99, 1, 11, 20][number % 4]),
  ]),
]);

const names = (page) => page.locator("tbody tr:not([hidden]) bdi").allTextContents();
const failedBy = async (page) => (await page.locator(".failures").allTextContents()).map(Number);
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};
const isClosed = (page) => page.waitForSelector("#details", { state: "hidden" });

describe("the report on 120 students", () => {
  let browser, url;
  before(async () => {
    browser = await launch();
    const flags = ["--tests", "tests", "--no-sandbox", "--no-diagnose"];
    url = makePage(FILES, ["jugs-check", "judge", "class", ...flags], 1);
  });
  after(() => browser.close());

  it("is in natural order, with or without scripts", async () => {
    const check = async (page) => assert.deepEqual(await names(page), upTo(STUDENTS).map(nameOf));
    for (const javaScriptEnabled of [true, false])
      await visit(browser, url, check, { javaScriptEnabled });
  });

  it("finds a name whatever its accents, and however they are stored", () =>
    visit(browser, url, async (page) => {
      for (const [sought, numbers] of [
        ["zoe", [3, 4]],
        ["ZOË", [3, 4]],
        ["zoe\u0308.", [3, 4]],
        ["soren", [5]],
        [" 张 ", [6]],
        ["yildiz", [7]],
        ["STRAUSS", [8]],
        ["zoe, 4 student", [4]],
      ]) {
        await page.fill("#search", sought);
        assert.deepEqual(await names(page), numbers.map(nameOf), sought);
      }
    }));

  it("counts a test's failures among the rows that are shown", () =>
    visit(browser, url, async (page) => {
      const ends = async () => (await failedBy(page)).filter((_, at) => at === 0 || at === 19);
      assert.deepEqual(await ends(), [30, 90]);
      await page.fill("#search", "zoe");
      assert.deepEqual(await ends(), [0, 1]);
      await page.click("#verdicts .AC");
      assert.deepEqual(await ends(), [0, 0]);
    }));

  it("sorts again when the cells show another figure", () =>
    visit(browser, url, async (page) => {
      await page.locator("th.test button").first().click();
      assert.deepEqual((await names(page)).slice(0, 3), [1, 5, 9].map(nameOf));
      await page.selectOption("#figure", "mib");
      const sizes = await page
        .locator("tbody td:nth-child(6)")
        .evaluateAll((cells) => cells.map((cell) => Number(cell.dataset.mib)));
      assert.deepEqual(
        sizes,
        [...sizes].sort((x, y) => y - x),
      );
      assert.notDeepEqual(
        (await names(page)).slice(0, 30),
        upTo(30).map((number) => nameOf(4 * number - 3)),
      );
    }));

  it("keeps the search, the filter and the sort through a reload and through Back", () =>
    visit(browser, url, async (page) => {
      await page.fill("#search", "student 11");
      await page.click("#verdicts .WA");
      await page.locator("thead button").nth(2).click();
      const expected = [11, 111, 115, 119, 110, 114, 118, 113, 117].map(nameOf);
      const check = async () => {
        await page.waitForSelector("#verdicts .WA[aria-pressed=true]");
        assert.deepEqual(
          [await names(page), await page.inputValue("#search")],
          [expected, "student 11"],
        );
      };
      await check();
      await page.reload();
      await check();
      await page.goto("about:blank");
      await page.evaluate(() => history.back());
      await check();
    }));

  it("keeps its place in the table through a reload and through Back", () =>
    visit(browser, url, async (page) => {
      const top = () => page.locator("#scroller").evaluate((scroller) => scroller.scrollTop);
      await page.locator("tbody tr").nth(90).locator("td").nth(1).click();
      const place = await top();
      assert.ok(place > 1000, `${place} px`);
      await page.reload();
      assert.equal(await top(), place);
      await page.goto("about:blank");
      await page.evaluate(() => history.back());
      await page.waitForSelector("#results[role=grid]");
      assert.equal(await top(), place);
    }));

  it("opens a tall explanation with its focus in view", () => {
    const check = async (page) => {
      await page.locator("tbody .verdict button").first().click();
      const { y } = await page.locator(":focus").boundingBox();
      assert.ok(y >= 0 && y < 200, `the focus is at ${y} px`);
    };
    return visit(browser, url, check, { viewport: { width: 600, height: 300 } });
  });

  it("prints 91 tests legibly, with each row's failures by number", () => {
    const files = Object.fromEntries([
      ...upTo(91).map((number) => [`tests/t${100 + number}.in`, `1 ${number} 1\n`]),
      ...[1, 50, 99].map((test) => [`class/from ${test}.c`, failingFrom(test)]),
    ]);
    const flags = ["--tests", "tests", "--no-sandbox", "--no-diagnose"];
    const many = makePage(files, ["jugs-check", "judge", "class", ...flags], 1);
    return visit(browser, many, async (page) => {
      assert.match((await printed(page)).join(""), /49\/91\s*WA 50–91.*91\.\s*t191: 2/s);
      const points = await smallestPrint(page);
      assert.ok(points >= 7, `${points} pt`);
    });
  });

  it("shows and finds the IDs of two students of one name", () => {
    const files = Object.fromEntries(
      [501, 502].map((id) => [`class/Li Wei_${id}_assignsubmission_file/a.c`, "not C"]),
    );
    const folder = run(files, ["jugs-check", "grade", "class", "--out=o", "--no-sandbox"], 0);
    return visit(browser, `${folder}/o/class.html`, async (page) => {
      await page.fill("#search", "wei 502");
      const rows = await page.locator("tbody tr:not([hidden]) th").allTextContents();
      assert.match(rows.join("|"), /^Li WeiID 502[^|]*$/);
    });
  });

  it("closes the dialog on Back, and leaves no step behind when it is closed otherwise", () =>
    visit(browser, url, async (page) => {
      await page.fill("#search", "søren");
      const verdict = page.locator("tbody tr:not([hidden]) .verdict button");
      await verdict.click();
      await page.evaluate(() => history.back());
      await isClosed(page);
      assert.deepEqual(await names(page), [nameOf(5)]);
      const steps = await page.evaluate(() => history.length);
      for (const close of [() => press(page, "Escape"), () => page.click("#close")]) {
        await verdict.click();
        await close();
        await isClosed(page);
      }
      assert.equal(await page.evaluate(() => history.length), steps);
      await verdict.click();
      await page.reload();
      assert.equal(await page.textContent("#details .subject"), nameOf(5));
    }));

  it("is one tab stop, in which the arrow keys move and the focus stays in sight", () => {
    const focus = (page) =>
      page.evaluate(() => {
        const focused = document.activeElement;
        const cell = focused.closest("th, td");
        const { left, top, right, bottom } = focused.getBoundingClientRect();
        const isSeen = (x, y) => cell?.contains(document.elementFromPoint(x, y));
        const isInSight = isSeen(left + 3, top + 3) && isSeen(right - 3, bottom - 3);
        return cell && [cell.parentElement.rowIndex, cell.cellIndex, isInSight];
      });
    const check = async (page) => {
      await page.focus("#figure");
      await press(page, "Tab");
      assert.deepEqual(await focus(page), [0, 0, true]);
      await press(page, "PageDown", "PageDown", "PageDown", "PageDown", "ArrowDown", "End");
      for (let step = 0; step < TESTS; step++) {
        assert.deepEqual(await focus(page), [41 - step, 24 - step, true]);
        await press(page, "ArrowLeft", "ArrowUp");
      }
      await press(page, "ArrowRight", "Enter");
      assert.equal(await page.textContent("#details .subject"), nameOf(21));
      await press(page, "Escape");
      await isClosed(page);
      assert.deepEqual(await focus(page), [21, 5, true]);
      await press(page, "Shift+Tab");
      assert.equal(await page.evaluate(() => document.activeElement.id), "figure");
      const stops = await page
        .locator("#scroller, #scroller *")
        .evaluateAll((all) => all.filter((element) => element.tabIndex >= 0).length);
      assert.equal(stops, 1);
    };
    return visit(browser, url, check, { viewport: { width: 600, height: 500 } });
  });

  it("prints every cell, with the headings on every sheet", () =>
    visit(browser, url, async (page) => {
      const sheets = (await printed(page)).filter((sheet) => sheet.includes("Student"));
      assert.ok(sheets.length > 1);
      for (const sheet of sheets) assert.match(sheet, /Submission.*t01.*t20/s);
      const passes = sheets.join("").match(/AC/g).length;
      assert.ok(passes >= 30 * (20 + 0 + 10 + 19) + 30, `${passes} cells say AC`);
    }));
});
