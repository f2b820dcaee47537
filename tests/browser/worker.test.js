// The worker is replaced when it is busy with an old input, or dead.
import assert from "node:assert/strict";
import test from "node:test";

import { capture, error, paste, pick, press, shows, texts, visit } from "./site.js";

const [APPLY, PLAN] = ["apply.txt", "plan.json"].map((name) => capture("launch-template", name));

test("a newer input supersedes an older one", () =>
  visit(async ({ page }) => {
    await pick(page, { "old.log": error("a_b.old", ".x", "1", "2").repeat(100_000) });
    await shows(page, ".status", "Explaining");
    await press(page, "Clear");
    await paste(page, error("a_b.new", ".x", "1", "2"));
    await shows(page, "h3", "a_b.new");
    await page.locator(".status span").waitFor({ state: "detached" });
    assert.deepEqual(await texts(page, ".entries h3"), ["a_b.new"]);
  }));

for (const [how, end] of [
  ["in silence", () => self.close()],
  ["with an error", () => (self.onmessage = () => self.reportError(new Error("a test ended this worker")))],
]) {
  test(`a worker that dies ${how} is restarted with the input kept`, () =>
    visit(async ({ page, faults }) => {
      await paste(page, APPLY);
      await shows(page, ".facts .title", "likely");
      await page.workers()[0].evaluate(`setTimeout(${end}); 0`);
      await paste(page, PLAN);
      await shows(page, ".facts .title", "confirmed");
      faults.splice(0, faults.length, ...faults.filter((fault) => !fault.includes("a test ended")));
    }));
}
