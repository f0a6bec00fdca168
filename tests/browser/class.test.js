import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";
import {
  faintTexts,
  MARKUP,
  PHONE,
  assertFitsWidth,
  launch,
  levels,
  makePage,
  visit,
} from "./harness.js";

/** A C program that prints `first` on the first test and `second` on the other. */
const program = (first, second, ending = "") => `#include <stdio.h>
int main(void) {
  fputs(getchar() == '2' ? ${JSON.stringify(first)} : ${JSON.stringify(second)}, stdout);
  ${ending}
}`;
const [FIRST, SECOND] = ["fill B\npour B A\nsuccess\n", "fill A\nsuccess\n"];
const EVIL = `${MARKUP}.c`;

const FILES = {
  "tests/1.in": "2 7 5\n",
  [`tests/2${MARKUP}.in`]: "3 5 3\n",
  "class/s1.c": program(FIRST, SECOND),
  "class/s2.c": program("fill B\npour B A\n", "fill A\n"),
  "class/s10.c": program(
    FIRST,
    "fill A\n",
    "static volatile char big[1 << 25]; for (int i = 0; i < 1 << 25; i += 512) big[i] = 1;",
  ),
  "class/张三.c": `#error ${MARKUP.slice(2)}`,
  [`class/${EVIL}`]: program(
    FIRST,
    SECOND,
    `fputs(${JSON.stringify(`</script>${MARKUP}`)}, stderr); return 3;`,
  ),
};

const names = (page) => page.locator("tbody tr:visible bdi").allTextContents();
const row = (page, name) =>
  page.locator("tbody tr").filter({ has: page.getByText(name, { exact: true }) });
const cell = (page, name, test) => row(page, name).locator("td[data-ms]").nth(test);

describe("a class report", () => {
  let browser, url;
  before(async () => {
    browser = await launch();
    url = makePage(FILES, ["jugs-check", "judge", "class", "--tests", "tests", "--no-sandbox"], 1);
  });
  after(() => browser.close());

  it("names every verdict in words, even without scripts", () =>
    visit(
      browser,
      url,
      async (page) => {
        const cells = await row(page, "s10.c").locator("td").allTextContents();
        assert.deepEqual([...cells.slice(0, 2), ...cells.slice(4)], ["WA", "1/2", "AC", "WA"]);
        assert.ok(Number(cells[3]) >= 32, `${cells[3]} MiB`);
        assert.deepEqual(await row(page, "张三.c").locator("td").allTextContents(), [
          "CE",
          "0/2",
          "–",
          "–",
          "not run",
        ]);
        assert.deepEqual(await page.locator("tfoot td").allTextContents(), ["", "2", "3"]);
      },
      { javaScriptEnabled: false },
    ));

  it("opens the explanation and the replay of each failing cell", () =>
    visit(browser, url, async (page) => {
      await cell(page, "s2.c", 0).click();
      assert.equal(await page.textContent("#details-title"), "WA Wrong answer s2.c");
      assert.match(
        await page.textContent("#message"),
        /^case 1 \(2 7 5\), line 3: output ends early/,
      );
      assert.equal(
        await page.textContent("#cause"),
        "Likely cause: success is missing after line 2",
      );
      assert.deepEqual(await levels(page), [2, 5]);
      for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
      assert.deepEqual(await levels(page), [0, 7]);
      await page.keyboard.press("Escape");
      await page.waitForSelector("#details", { state: "hidden" });

      await cell(page, "s2.c", 1).getByRole("button").press("Enter");
      assert.deepEqual(await levels(page), [3, 0]);
      await page.click("#close");
      await cell(page, "s1.c", 0).click();
      assert.equal(await page.isVisible("#details"), false);
    }));

  it("opens the deciding run, or the compiler's message, from a verdict", () =>
    visit(browser, url, async (page) => {
      await row(page, "s10.c").locator(".verdict").click();
      assert.match(await page.textContent("#message"), /^case 1 \(3 5 3\)/);
      await page.click("#close");
      await row(page, "张三.c").locator(".verdict").click();
      assert.match(await page.textContent("#section"), /^Compiler output.*#error/s);
      assert.deepEqual(
        [await page.isVisible("#player"), await page.isVisible("#cause")],
        [false, false],
      );
    }));

  it("sorts by any column in both orders, with what did not run last", () =>
    visit(browser, url, async (page) => {
      const sortedBy = async (index) => {
        await page.locator("thead button").nth(index).click();
        return names(page);
      };
      assert.deepEqual(await sortedBy(0), [EVIL, "s1.c", "s2.c", "s10.c", "张三.c"]);
      assert.deepEqual(await sortedBy(1), ["张三.c", EVIL, "s2.c", "s10.c", "s1.c"]);
      assert.deepEqual((await sortedBy(2)).slice(0, 2), ["s1.c", "s10.c"]);
      assert.deepEqual(await sortedBy(5), [EVIL, "s2.c", "s1.c", "s10.c", "张三.c"]);
      assert.equal((await sortedBy(4))[0], "s10.c");
      assert.deepEqual((await sortedBy(4)).slice(3), ["s10.c", "张三.c"]);
      await page.selectOption("#figure", "mib");
      assert.equal((await sortedBy(5))[0], "s10.c");
      // Chromium puts the attribute's value in place of `attr()`, but Firefox does not.
      const figure = await cell(page, "s10.c", 0).evaluate((td) => {
        const { content } = getComputedStyle(td, "::after");
        return content.replace(/^attr\((.*)\)$/, (_, name) => `"${td.getAttribute(name)}"`);
      });
      assert.match(figure, /^"\d\d\.\d"$/);
    }));

  it("narrows the rows to a cause, a verdict or a name", () =>
    visit(browser, url, async (page) => {
      const commonest = page.locator("#causes button").first();
      assert.equal(await commonest.textContent(), "WAsuccess is missing2");
      await commonest.click();
      assert.deepEqual((await names(page)).sort(), ["s10.c", "s2.c"]);
      await page.click("#verdicts .AC");
      assert.deepEqual(
        [await names(page), await page.textContent("#count")],
        [["s1.c"], "1 of 5 submissions"],
      );
      await page.click("#show-all");
      await page.fill("#search", "张");
      assert.deepEqual(await names(page), ["张三.c"]);
    }));

  it("shows markup in names and in standard error as text", () =>
    visit(browser, url, async (page) => {
      await cell(page, EVIL, 1).click();
      assert.equal(await page.textContent("#details .subject"), EVIL);
      assert.ok((await page.textContent("#run")).startsWith(`Test 2${MARKUP}, 1 case`));
      assert.equal(await page.textContent("#section pre"), `</script>${MARKUP}`);
      assert.equal(await page.locator("img").count(), 0);
    }));

  it("fits a phone", () =>
    visit(
      browser,
      url,
      async (page) => {
        await assertFitsWidth(page, "html");
        await cell(page, "s2.c", 1).click();
        await assertFitsWidth(page, "#details");
      },
      PHONE,
    ));

  it("has readable text in light and in dark", async () => {
    const backgrounds = new Set();
    for (const colorScheme of ["light", "dark"]) {
      const check = async (page) => {
        await cell(page, "s2.c", 0).click();
        backgrounds.add(await page.evaluate(() => getComputedStyle(document.body).backgroundColor));
        assert.deepEqual(await page.evaluate(faintTexts), []);
      };
      const own = await launch(colorScheme);
      await visit(own, url, check, { colorScheme }).finally(() => own.close());
    }
    assert.equal(backgrounds.size, 2);
  });
});
