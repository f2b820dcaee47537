// What the user enters is never lost, and never mixed with something else.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { capture, drop, error, focused, input, paste, pick, press, several, shows, temporary, texts, visit } from "./site.js";

const [A, B] = ["a_b.first", "a_b.second"].map((address) => error(address, ".x", "1", "2"));
const [APPLY, PLAN] = ["apply.txt", "plan.json"].map((name) => capture("batch-replacement", name));

async function holds(page, text) {
  await page.waitForFunction((text) => document.getElementById("box").value === text, text);
}

async function openExample(page, name) {
  await page.getByRole("link", { name }).click();
  await shows(page, ".badge", `Example: ${name}`);
}

test("a reload asks first, and only if something would be lost", () =>
  visit(async ({ page }) => {
    const asked = [];
    page.on("dialog", (dialog) => asked.push(dialog.type()) && dialog.dismiss());
    await openExample(page, "Launch template");
    await page.reload();
    assert.deepEqual(asked, []);
    await paste(page, A);
    await shows(page, "h3", "a_b.first");
    await Promise.all([page.waitForEvent("dialog"), page.evaluate(() => void setTimeout(() => location.reload()))]);
    assert.deepEqual([asked, await input(page).inputValue()], [["beforeunload"], A]);
  }));

test("Clear keeps the focus in the box, and bringing one input back keeps the other", () =>
  visit(async ({ page }) => {
    await paste(page, A);
    await press(page, "Clear");
    await holds(page, "");
    assert.equal(await focused(page), "box");
    await paste(page, B);
    for (const text of [A, B]) {
      await press(page, "Bring back");
      await holds(page, text);
    }
  }));

test("every example opens, and gives the user's input back", () =>
  visit(async ({ page }) => {
    await paste(page, A);
    const names = await texts(page, ".examples a");
    assert.equal(names.length, 6);
    for (const name of names) {
      await openExample(page, name);
      await shows(page, ".entries h3", /^(?!a_b)/);
    }
    await input(page).press("End");
    await input(page).press("Space");
    await openExample(page, names[0]);
    await press(page, "Bring back");
    await holds(page, A);
    assert.equal(new URL(page.url()).hash, "");
  }));

test("Back leaves an example for the user's input", () =>
  visit(async ({ page }) => {
    await paste(page, A);
    await openExample(page, "IAM policy JSON");
    await page.goBack();
    await holds(page, A);
    assert.deepEqual(await texts(page, ".file, .input .badge"), []);
  }));

for (const [what, text, chips] of [["error", A, 0], ["plan", PLAN, 1]]) {
  test(`the user's ${what} takes an example's files away`, () =>
    visit(
      async ({ page }) => {
        await shows(page, ".file", "plan.json");
        await paste(page, text);
        await page.locator(".input .badge").waitFor({ state: "detached" });
        assert.deepEqual([await page.locator(".file").count(), await input(page).inputValue()], [chips, chips ? "" : A]);
      },
      { fragment: "#example=policy-json" },
    ));
}

test("a plan that is pasted in the middle of the log becomes a chip", () =>
  visit(async ({ page }) => {
    await paste(page, APPLY);
    await shows(page, "h3", "aws_batch_compute_environment.jobs");
    await input(page).evaluate((box) => box.setSelectionRange(...Array(2).fill(box.value.lastIndexOf(".jobs") + 3)));
    await paste(page, PLAN);
    await shows(page, ".file", "Pasted plan");
    await shows(page, ".facts .title", "confirmed");
    assert.deepEqual([await input(page).inputValue(), await texts(page, ".entries h3")], [APPLY, ["aws_batch_compute_environment.jobs"]]);
  }));

test("a long paste over a selection replaces it", () =>
  visit(async ({ page }) => {
    await paste(page, A);
    await shows(page, "h3", "a_b.first");
    await input(page).selectText();
    await paste(page, several(9000, (at) => `a_b.c${at}: Refreshing state...\n`).join("") + B);
    await shows(page, "h3", "a_b.second");
    assert.deepEqual([await input(page).inputValue(), await texts(page, ".entries h3")], ["", ["a_b.second"]]);
  }));

test("a file that is dropped in the margin is read, and a note names its file", (t) =>
  visit(async ({ page, context }) => {
    const file = join(temporary(t), "apply.log");
    writeFileSync(file, A);
    await drop(page, file);
    await shows(page, "h3", "a_b.first");
    assert.equal(context.pages().length, 1);
    await pick(page, { "shopping.txt": "milk" });
    await shows(page, ".list", "shopping.txt");
  }));

test("the box takes a paste before the wasm has arrived", () =>
  visit(
    async ({ context, site }) => {
      let release;
      const held = new Promise((resolve) => (release = resolve));
      await context.route("**/*.wasm", (route) => held.then(() => route.continue()));
      const page = await context.newPage();
      await page.goto(site.url);
      await paste(page, A);
      await shows(page, "#loading", "You can paste already");
      release();
      await shows(page, "h3", "a_b.first");
      assert.equal(await input(page).inputValue(), A);
    },
    { serviceWorkers: "block" },
  ));
