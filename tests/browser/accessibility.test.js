import assert from "node:assert/strict";
import test from "node:test";

import axe from "axe-core";

import { capture, paste, shows, visit } from "./site.js";

async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() => globalThis.axe.run({ preload: false }));
  assert.ok(passes.some((rule) => rule.id === "color-contrast"));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`), []);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "the page scrolls sideways");
}

for (const [colorScheme, width] of [["light", 1280], ["dark", 1280], ["light", 360], ["dark", 360]]) {
  test(`axe finds nothing serious: ${colorScheme}, ${width} pixels wide`, () =>
    visit(
      async ({ page, site }) => {
        await assertAccessible(page);
        for (const [fragment, words] of [["#example=batch-replacement", "replace"], ["#example=plan-before-apply", "likely to fail"], ["#cause=reordered", "order"]]) {
          await page.goto(site.url + fragment);
          await shows(page, ".verdict", words);
          if (fragment === "#example=batch-replacement") {
            await page.getByRole("button", { name: "Share a link" }).click();
            await page.locator(".preview").waitFor();
          }
          await assertAccessible(page);
        }
        await page.goto(`${site.url}causes/late-replacement.html`);
        await assertAccessible(page);
      },
      { colorScheme, viewport: { width, height: 800 } },
    ));
}

test("the keyboard alone unfolds the evidence", () =>
  visit(async ({ page }) => {
    await paste(page, capture("launch-template", "apply.txt"));
    await shows(page, "summary", "Evidence");
    for (let presses = 0; (await page.evaluate(() => document.activeElement.textContent)) !== "Evidence"; presses++) {
      assert.ok(presses < 40);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
    await shows(page, ".fold p", "The error is on line");
  }));
