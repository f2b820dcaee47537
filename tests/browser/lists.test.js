// Long answers: all of them can be read, and lists keep their state.
import assert from "node:assert/strict";
import test from "node:test";

import { capture, error, focused, paste, pick, plan, press, several, shows, texts, update, visit } from "./site.js";

const failures = (count) => several(count, (at) => error(`aws_autoscaling_group.g${at}`, ".launch_template[0].version", "7", "8")).join("");
const opened = (page) => texts(page, ".entries > details[open] h3");

/** The launch template's plan, which has one risk, among other changes. */
function riskyPlan() {
  const risky = JSON.parse(capture("launch-template", "plan.json"));
  risky.resource_changes.push(...several(9, (at) => ({ address: `a_b.c${at}`, change: { actions: ["create"], before: null, after: { v: at } } })));
  return JSON.stringify(risky);
}

test("a rewritten value shows both sides, and opens whole", () =>
  visit(async ({ page }) => {
    await paste(page, error("a_b.c", ".script", ...["old", "new"].map((side) => several(320, (at) => `${side}${at}`).join("\n"))));
    await shows(page, ".facts .added", "new0");
    await press(page, "Show more lines (312 left)");
    await shows(page, ".facts .removed", "old319");
    await press(page, "Show more lines (312 left)");
    await shows(page, ".facts .added", "new319");
  }));

test("every attribute of a resource can be opened", () =>
  visit(async ({ page }) => {
    await paste(page, plan([update("a_b.c", ...[1, 2].map((value) => Object.fromEntries(several(120, (at) => [`a${at}`, value]))))]));
    await press(page, /Show more.*60 left/);
    await shows(page, "button", "Show fewer");
    assert.equal(await page.locator(".changes .step").count(), 120);
  }));

test("every error of a resource can be opened", () =>
  visit(async ({ page }) => {
    await paste(page, several(137, (at) => error("a_b.c", `.a${at}`, `x${at}`, `y${at}`)).join(""));
    const fold = page.locator(".fold", { hasText: "137" });
    await fold.locator("summary").click();
    await fold.getByRole("button", { name: /Show more/ }).click();
    await shows(page, ".fold .added", "y136");
    assert.equal(await fold.locator(".added").count(), 137);
  }));

test("instances that fail alike are one entry", () =>
  visit(async ({ page }) => {
    await paste(page, several(5, (at) => error(`a_b.c[${at}]`, ".v", "7", "8")).join(""));
    await shows(page, ".entries h3", "a_b.c[0]");
    assert.equal(await page.locator(".entries h3").count(), 1);
  }));

test("what is open stays with its resource, and toggling keeps the focus", () =>
  visit(async ({ page }) => {
    await paste(page, failures(75));
    await page.locator("summary", { hasText: /group\.g0$/ }).click();
    await page.locator("summary", { hasText: /group\.g12$/ }).press("Enter");
    assert.equal(await focused(page), "aws_autoscaling_group.g12");
    await press(page, "Show more (45 left)");
    await shows(page, "h3", "group.g59");
    assert.deepEqual(await opened(page), ["aws_autoscaling_group.g12"]);
    await page.getByRole("searchbox").fill("GROUP.g1");
    await page.locator("h3", { hasText: "group.g59" }).waitFor({ state: "detached" });
    assert.deepEqual((await opened(page)).filter((name) => !name.endsWith("g1")), ["aws_autoscaling_group.g12"]);
    await page.getByRole("searchbox").fill("nothing like it");
    await shows(page, ".notice", "Nothing matches");
    await press(page, "Clear");
    await paste(page, failures(20));
    await shows(page, "h3", "group.g19");
    assert.deepEqual(await opened(page), ["aws_autoscaling_group.g0"]);
  }));

test("a risk stays under an action filter, and is found by its culprit and its heading", () =>
  visit(async ({ page }) => {
    await paste(page, riskyPlan());
    await shows(page, ".entries h3", "likely");
    const headings = await texts(page, ".entries h3");
    await press(page, "create (9)");
    await shows(page, ".part h2", "9 of 11");
    assert.deepEqual(await texts(page, ".entries h3"), headings);
    for (const words of ["aws_launch_template.web.latest_version", headings[0]]) {
      await page.getByRole("searchbox").fill("nothing like it");
      await shows(page, ".notice", "Nothing matches");
      await page.getByRole("searchbox").fill(words);
      await shows(page, ".entries h3", headings[0]);
    }
  }));

test("a large plan never says that there is nothing to show while it is still working", () =>
  visit(async ({ page }) => {
    await page.evaluate(() => {
      globalThis.seen = new Set();
      const note = () => document.querySelectorAll(".changes p").forEach((line) => globalThis.seen.add(line.textContent));
      new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
    });
    await pick(page, { "plan.json": plan([update("a_b.c", ...["old", "new"].map((side) => ({ v: several(90_000, (at) => (at ? `line ${at}` : side)).join("\n") })))]) });
    await shows(page, ".changes .added", "new");
    assert.deepEqual(await page.evaluate(() => [...globalThis.seen]), ["The attributes are still being compared…"]);
  }));

test("on a phone, a command breaks only between its words", () =>
  visit(
    async ({ page }) => {
      await paste(page, capture("launch-template-modules", "plan.json"));
      const word = page.locator(".word", { hasText: "-target" }).first();
      const linesOfFlag = (word) => {
        const flag = new Range();
        flag.setStart(word.firstChild, 0);
        flag.setEnd(word.firstChild, "-target".length);
        return flag.getClientRects().length;
      };
      assert.equal(await word.evaluate(linesOfFlag), 1);
    },
    { viewport: { width: 360, height: 800 } },
  ));

test("a risk's advice that destroys is coloured so", () =>
  visit(async ({ page }) => {
    await paste(page, capture("batch-replacement", "plan.json"));
    await shows(page, ".advice p.bad", "destroys this resource");
  }));
