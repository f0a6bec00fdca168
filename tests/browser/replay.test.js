import assert from "node:assert/strict";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import {
  MARKUP,
  PHONE,
  PROJECT,
  assertFitsWidth,
  launch,
  levels,
  makePage,
  printed,
  visit,
} from "./harness.js";

const checked = (input, output, status = 1, name = "t.out") =>
  makePage({ "t.in": input, [name]: output }, ["jugs-check", "t.in", name], status);
const solved = (input, ...flags) =>
  makePage({ "t.in": input }, ["jugs-solve", "t.in", ...flags], 0);

const selectedRow = (page) => page.locator("#listing [aria-selected=true] > *").allTextContents();
const box = (page, selector) => page.locator(selector).boundingBox();

function assertNear(found, expected) {
  assert.ok(Math.abs(found - expected) < 0.02, `${found} is not near ${expected}`);
}

describe("a replay", () => {
  let browser, lost;
  before(async () => {
    browser = await launch();
    const first = "fill B\npour B A\nsuccess\n";
    lost = checked(
      "2 7 5\n3 5 4\n",
      `${first}fill B\npour B A\nempty A\npour B A\nfill B\npour B A\npour A B\nsuccess\n`,
    );
  });
  after(() => browser.close());

  it("opens at the offending line, and jumps to the likely cause and back", () =>
    visit(browser, lost, async (page) => {
      assert.deepEqual(await selectedRow(page), ["11", "✕", "success", "2", "5"]);
      assert.match(await page.textContent("#narration"), /but 4 is needed in either jug/);
      await page.click("#to-clue");
      assert.deepEqual(await selectedRow(page), ["9", "!", "pour B A", "3", "4"]);
      assert.match(
        await page.textContent("#narration"),
        /Jug B gives 1 unit to jug A\. The goal is met\./,
      );
      await page.click("#to-fault");
      assert.deepEqual(await levels(page), [2, 5]);
    }));

  it("steps through every level by keyboard", () =>
    visit(browser, lost, async (page) => {
      await page.keyboard.press("Home");
      const seen = [];
      for (let count = 0; count < 10; count++) {
        seen.push((await levels(page)).join(" "));
        await page.keyboard.press("ArrowRight");
      }
      assert.deepEqual(seen, [
        "0 0",
        "0 5",
        "3 2",
        "0 2",
        "2 0",
        "2 5",
        "3 4",
        "2 5",
        "2 5",
        "2 5",
      ]);
      await page.focus("#listing");
      for (const key of ["ArrowLeft", "ArrowUp"]) await page.keyboard.press(key);
      assert.deepEqual(await levels(page), [3, 4]);
    }));

  it("steps by the arrow keys, whichever control was used last", () =>
    visit(browser, solved("2 7 5\n3 5 4\n7 9 1\n"), async (page) => {
      const values = () =>
        page.locator("select").evaluateAll((all) => all.map((select) => select.value));
      await page.click("#picker");
      await page.selectOption("#picker", { index: 1 });
      await page.keyboard.press("Escape");
      const chosen = await values();
      for (const control of ["#picker", "#speed", "#scrubber", "#forward"]) {
        await page.click("#first");
        await page.focus(control);
        for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
        assert.deepEqual([await levels(page), await values()], [[0, 5], chosen], control);
      }
      // After a click, the other keys go to the player too.
      await page.click("#forward");
      await page.keyboard.press("ArrowDown");
      assert.deepEqual(await levels(page), [0, 2]);
      await page.keyboard.press("Space");
      assert.equal(await page.textContent("#play"), "Pause");
    }));

  it("offers every case of an accepted output, on its own lines", () =>
    visit(
      browser,
      checked("2 7 5\n3 5 3\n", "fill B\npour B A\nsuccess\nfill A\npour A B\nsuccess\n", 0),
      async (page) => {
        assert.deepEqual(await page.locator("#picker option").allTextContents(), [
          "1: 2 7 5",
          "2: 3 5 3",
        ]);
        await page.selectOption("#picker", { index: 1 });
        await page.click("#last");
        assert.deepEqual(await selectedRow(page), ["6", "◆", "success", "0", "3"]);
      },
    ));

  it("shows Chinese output as text, and other bytes as escapes", async () => {
    await visit(browser, checked("3 5 4\n", "请输入三个数：\n"), async (page) => {
      assert.equal((await selectedRow(page))[2], "请输入三个数：");
      assert.match(await page.textContent(".message"), /"请输入三个数：" is not an instruction/);
      assert.doesNotMatch(await page.innerText("main"), /\\x/);
    });
    await visit(browser, checked("3 5 4\n", Buffer.from([0xc7, 0xeb, 0x0a])), async (page) => {
      assert.equal((await selectedRow(page))[2], "\\xc7\\xeb");
    });
  });

  it("replays the other editions in their own words", async () => {
    const inEdition = (edition, input, output, status) =>
      makePage({ i: input, o: output }, ["jugs-check", "i", "o", "--edition", edition], status);
    const texts = (page) => page.locator("#listing .text").allTextContents();
    await visit(
      browser,
      inEdition("poj3414", "2 7 5\n", "3\nFILL(2)\nPOUR(2,1)\n", 1),
      async (page) => {
        assert.deepEqual(await texts(page), ["start", "3", "FILL(2)", "POUR(2,1)"]);
        assert.deepEqual(await selectedRow(page), ["1", "✕", "3", "0", "0"]);
      },
    );
    await visit(browser, inEdition("p1432", "1\n2 7 5\n", "2 2 6\n", 1), async (page) => {
      assert.deepEqual(await selectedRow(page), ["1", "✕", "6 (pour A B)", "0", "7"]);
      assert.match(await page.getAttribute(".flow path", "transform"), /rotate\(0\)$/);
    });
    await visit(
      browser,
      inEdition("pour1", "2\n5\n2\n3\n2\n3\n4\n", "2\n-1\n", 0),
      async (page) => {
        assert.deepEqual(await texts(page), ["start", "fill A", "pour A B"]);
        await page.selectOption("#picker", { index: 1 });
        assert.match(await page.textContent("#unsolvable"), /^This case has no answer: /);
        await page.click("#last");
        assert.match(
          await page.textContent("#narration"),
          /-1The answer says that there is no way/,
        );
      },
    );
  });

  it("does not say that an answer which is only a number has no moves", () => {
    const command = ["jugs-check", "i", "o", "--edition", "pour1"];
    return visit(browser, makePage({ i: "1\n5 2 3\n", o: "1000\n" }, command, 1), async (page) => {
      assert.deepEqual((await selectedRow(page)).slice(0, 3), ["1", "✕", "1000"]);
      assert.doesNotMatch(await page.innerText("main"), /\b0 moves|of 0\b/);
    });
  });

  it("prints the offending line of a long answer, after the moves before it", () =>
    visit(browser, checked("3 5 4\n", `${"fill A\nempty A\n".repeat(200)}oops\n`), async (page) => {
      const text = (await printed(page)).join("");
      assert.match(text, /400\s*\|\s*empty A\s+A=0 B=0\s+401\s*\|\s*oops/);
    }));

  it("marks each move that the diagnosis blames", () => {
    const source = path.join(PROJECT, "testdata/submissions/wrong_answer/wrong_capacity.cpp");
    const command = ["jugs-check", "stress", source, "--seed", "1", "--no-sandbox"];
    return visit(browser, makePage({}, command, 1), async (page) => {
      const blamed = await page.locator("#listing .suspect .text").allTextContents();
      assert.deepEqual([...new Set(blamed)], ["pour B A"]);
      await page.click("#to-blamed");
      assert.equal((await selectedRow(page))[2], "pour B A");
      assert.match(await page.textContent("#narration"), /The diagnosis blames this move/);
    });
  });

  it("steps by its buttons, its rows and its scrubber", () =>
    visit(browser, lost, async (page) => {
      for (const [selector, expected] of [
        ["#first", [0, 0]],
        ["#back", [0, 0]],
        ["#forward", [0, 5]],
        ["#row-3", [0, 2]],
        ["#back", [3, 2]],
        ["#scrubber", [2, 0]],
        ["#last", [2, 5]],
      ]) {
        await page.click(selector);
        assert.deepEqual(await levels(page), expected, selector);
      }
    }));

  it("plays from the start, pauses, and stops at the end", () =>
    visit(browser, lost, async (page) => {
      await page.clock.install({ time: 0 });
      await page.clock.pauseAt(60_000);
      await page.keyboard.press("Space");
      await page.clock.runFor(2500);
      assert.deepEqual([await levels(page), await page.textContent("#play")], [[3, 2], "Pause"]);
      await page.keyboard.press("Space");
      await page.clock.runFor(2500);
      assert.deepEqual(await levels(page), [3, 2]);
      await page.selectOption("#speed", "10");
      await page.click("#play");
      await page.clock.runFor(1000);
      assert.deepEqual(
        [(await selectedRow(page))[2], await page.textContent("#play")],
        ["success", "Play"],
      );
    }));

  it("draws the jugs, the water and the goal to scale", () =>
    visit(browser, lost, async (page) => {
      const [a, b] = [await box(page, "#jug-a .glass"), await box(page, "#jug-b .glass")];
      assertNear((a.width * a.height) / (b.width * b.height), 3 / 5);
      assertNear((await box(page, "#jug-a .water")).height / a.height, 2 / 3);
      const goal = await page
        .locator("#jug-b .goal")
        .evaluate((line) => line.getBoundingClientRect().y);
      assertNear((b.y + b.height - goal) / b.height, 4 / 5);
      assert.equal(await page.locator("#jug-a .goal").count(), 0, "4 does not fit in jug A");
    }));

  it("draws the path on the grid, with a shortest answer that can be played", () =>
    visit(browser, lost, async (page) => {
      const states = (id) =>
        page.locator(id).evaluate((figure) => {
          const { x, y, width, height } = figure.querySelector(".ruling").getBBox();
          const ends = [
            ...figure
              .querySelector(".whole")
              .getAttribute("d")
              .matchAll(/L([\d.]+) ([\d.]+)/g),
          ];
          return ends.map(
            ([, across, down]) =>
              `${Math.round((3 * (y + height - down)) / height + 0.01)} ${Math.round((5 * (across - x)) / width + 0.01)}`,
          );
        });
      assert.deepEqual(await states("#answer-grid"), [
        "0 5",
        "3 2",
        "0 2",
        "2 0",
        "2 5",
        "3 4",
        "2 5",
      ]);
      assert.deepEqual(await states("#shortest-grid"), ["0 5", "3 2", "0 2", "2 0", "2 5", "3 4"]);
      await page.click("#show-shortest");
      assert.deepEqual(await selectedRow(page), ["", "◆", "success", "3", "4"]);
      await page.click("#show-answer");
      assert.deepEqual(await levels(page), [2, 5]);
    }));

  it("marks the goal only in the jugs that may hold it", async () => {
    for (const [goal, lines] of [
      ["either", 2],
      ["b", 1],
    ]) {
      await visit(browser, solved("3 5 2\n", "--goal", goal), async (page) => {
        assert.equal(await page.locator("#jugs .goal").count(), lines);
        assert.equal(await page.locator("#answer-grid .goal").count(), lines);
      });
    }
  });

  it("shows a blank line where it stands", () =>
    visit(browser, checked("2 7 5\n", "fill B\n\npour B A\nsuccess\n", 2), async (page) => {
      assert.deepEqual(await page.locator("#listing .number").allTextContents(), [
        "",
        "1",
        "2",
        "3",
        "4",
      ]);
      assert.deepEqual(await selectedRow(page), ["2", "✕", "", "0", "7"]);
    }));

  it("offers each solved case, odd ones too", () =>
    visit(browser, solved("3 5 4\n1 1 0\n1 1000000 3\n9 4 9\n999 1000 500\n"), async (page) => {
      for (const [index, expected] of [
        [3, 4],
        [0, 0],
        [0, 3],
        [9, 0],
        [500, 1000],
      ].entries()) {
        await page.selectOption("#picker", { index });
        await page.click("#last");
        assert.deepEqual(await levels(page), expected);
      }
      assert.equal(await page.textContent("#position"), "move 1,996 of 1,996");
      assert.ok((await page.locator("#listing .row").count()) < 60, "only the rows in view exist");
    }));

  it("says what it left out of a million lines, and opens with the last in view", () =>
    visit(
      browser,
      checked("3 5 4\n", `${"fill A\nempty A\n".repeat(500_000)}success\n`),
      async (page) => {
        assert.match(
          await page.textContent("#left-out"),
          /of the answer's 1,000,000 moves and leaves out 99\d,\d{3}/,
        );
        assert.deepEqual(await selectedRow(page), ["1000001", "✕", "success", "0", "0"]);
        const [list, row] = [await box(page, "#listing"), await box(page, "#listing .offending")];
        assert.ok(list.y <= row.y && row.y + row.height <= list.y + list.height + 1);
        await page
          .locator("#scrubber")
          .fill(`${(await page.getAttribute("#scrubber", "max")) - 257}`);
        assert.match((await selectedRow(page))[2], /^99\d,\d{3} moves left out$/);
      },
    ));

  it("shows markup in a name and in an output as text", () => {
    const output = "</script><img src=x onerror=alert(2)><!--";
    return visit(browser, checked("3 5 4\n", output, 1, MARKUP), async (page) => {
      assert.equal(await page.textContent(".subject"), MARKUP);
      assert.equal((await selectedRow(page))[2], output);
      assert.equal(await page.locator("img").count(), 0);
    });
  });

  it("shows what stress found, with the output that came before a crash", () => {
    const source = `#include <stdio.h>
      int main(void) { puts("fill A"); fputs("<img src=x>", stderr); return 3; }`;
    const command = ["jugs-check", "stress", "sol.c", "--seed", "1", "--no-sandbox"];
    return visit(browser, makePage({ "sol.c": source }, command, 1), async (page) => {
      assert.equal(await page.textContent("h1"), "RE Run-time error sol.c");
      const texts = await page.locator("pre").allTextContents();
      assert.ok(texts.includes("1 1 1") && texts.includes("<img src=x>"), `${texts}`);
      assert.deepEqual(await selectedRow(page), ["2", "■", "no more output arrived", "1", "0"]);
      assert.equal(await page.isVisible("#to-fault"), false);
    });
  });

  it("wraps long text on a phone", () => {
    const source = `#include <stdio.h>
      int main(void) { for (int i = 0; i < 30; i++) fputs("0123456789", stderr); return 3; }`;
    const command = ["jugs-check", "stress", "sol.c", "--seed", "1", "--no-sandbox"];
    const url = makePage({ "sol.c": source }, command, 1);
    return visit(
      browser,
      url,
      (page) => assertFitsWidth(page, "pre:has-text('0123456789')"),
      PHONE,
    );
  });

  it("fits a phone, whatever the sizes", async () => {
    for (const url of [
      lost,
      checked("999999 1000000 500000\n", `fill B\n${"x".repeat(200)}`, 1, "long".repeat(40)),
    ]) {
      await visit(browser, url, (page) => assertFitsWidth(page, "html"), PHONE);
    }
  });
});
