import assert from "node:assert/strict";
import test from "node:test";

import { capture, error, input, paste, pick, press, serve, shows, texts, visit } from "./site.js";

const MARKUP = '<img src=x onerror=alert(1)><a href="//example.com">[x](y)</a>```';

async function preview(page, button, label) {
  await page.getByRole("button", { name: button, exact: true }).click();
  if (label === "What the link holds") await page.getByText("The text in the link").click();
  return page.getByLabel(label, { exact: true }).inputValue();
}

test("a share link shows what it holds, and opens with the same diagnosis", () =>
  visit(async ({ page, context }) => {
    await paste(page, capture("launch-template-modules", "apply.txt") + capture("launch-template-modules", "plan.json"));
    await shows(page, ".facts", "module.template");
    const held = await preview(page, "Share a link", "What the link holds");
    assert.doesNotMatch(held, /ami-12c6146b|secret_key|planned_values/);
    await page.getByRole("button", { name: "Copy the link" }).click();
    await shows(page, "button", "Copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());

    const other = await context.newPage();
    await other.goto(link);
    await shows(other, ".facts", "module.template");
    assert.equal(await input(other).inputValue(), held);
    for (const part of [".verdict", ".facts", ".advice"]) {
      assert.deepEqual(await other.locator(part).allInnerTexts(), await page.locator(part).allInnerTexts());
    }
    await other.goto(link.slice(0, -40));
    await shows(other, "[role=alert]", "This link is damaged");
  }));

test("secrets are replaced in the link, the Markdown and the prefilled issue", () =>
  visit(async ({ page }) => {
    const arn = (role) => `arn:aws:iam::210987654321:user/${role}/ada@example.org`;
    await paste(page, error("aws_x.y", ".user", arn("A"), arn("a")).replace("inconsistent final plan", "inconsistent result after apply").replace("invalid new value for", "unexpected new value:"));
    await shows(page, ".added", "210987654321");
    for (const [button, label] of [["Share a link", "What the link holds"], ["Copy as Markdown", "The Markdown"], ["Report this", "What the form is filled with"]]) {
      const text = await preview(page, button, label);
      assert.match(text, /arn:aws:iam::9\d{11}:user/);
      assert.doesNotMatch(text, /210987654321|ada@/);
    }
    const url = new URL(await page.getByRole("link", { name: "Send this" }).getAttribute("href"));
    assert.equal(url.origin + url.pathname, "https://github.com/hashicorp/terraform-provider-aws/issues/new");
  }));

test("the preview is decoded and marks its stand-ins, and a click hides another value", () =>
  visit(async ({ page, context }) => {
    const script = (host) => btoa(`#!/bin/sh\nexport DB_PASSWORD=hunter2\nconnect ${host}\n`);
    await paste(page, error("a_b.c", ".user_data", script("old.internal"), script("new.internal")));
    await press(page, "Share a link");
    await shows(page, ".preview", "connect new.internal");
    assert.doesNotMatch(await page.locator(".preview").innerText(), /hunter2/);
    assert.notDeepEqual(await texts(page, ".preview mark"), []);
    await page.locator(".preview button", { hasText: "new.internal" }).click();
    await shows(page, "button", "Show again what you hid");
    const other = await context.newPage();
    await other.goto(await page.getByLabel("The link", { exact: true }).inputValue());
    await shows(other, ".removed", "old.internal");
    assert.doesNotMatch(await other.locator(".answer").innerText(), /new\.internal|hunter2/);
  }));

test("markup in every field stays text, in the page and in the Markdown", () =>
  visit(async ({ page }) => {
    const key = `[${JSON.stringify(MARKUP)}]`;
    const change = { actions: ["update", MARKUP], before: { [MARKUP]: MARKUP }, after: { [MARKUP]: `${MARKUP}!` } };
    const resource = { address: `c_d.e${key}`, previous_address: MARKUP, deposed: MARKUP, action_reason: MARKUP, provider_name: MARKUP, change };
    const plan = JSON.stringify({ format_version: "1.2", terraform_version: MARKUP, resource_changes: [resource], resource_drift: [resource], output_changes: { [MARKUP]: change } });
    for (const text of [plan, error(`a_b.c${key}`, `.tags${key}`, MARKUP, `${MARKUP}!`) + plan]) {
      await input(page).fill(text);
      await pick(page, { [MARKUP]: " " });
      await shows(page, text === plan ? ".changes h3" : ".entries h3", "<img src=x");
      const folded = page.locator("details:not([open]) > summary");
      while (await folded.count()) await folded.first().click();
      assert.equal(await page.locator("#app img, #app a[href*='example.com']").count(), 0);

      const markdown = await preview(page, "Copy as Markdown", "The Markdown");
      assert.ok(markdown.includes("<img src=x"));
      const outsideCode = markdown.replace(/^(`{3,})\w+\n[^]*?\n\1$/gm, "").replace(/`[^`\n]+`/g, "").replace(/\\./g, "");
      assert.doesNotMatch(outsideCode, /<img|<a |\]\(|`/);
    }
  }));

test("nothing that is pasted is sent, stored or put in the address", () =>
  visit(async ({ page, site, context }) => {
    await paste(page, error("a_b.c", ".name", "canary-one", "canary-two"));
    await shows(page, ".added", "canary-two");
    await preview(page, "Share a link", "The link");
    assert.equal(page.url(), site.url);
    assert.deepEqual(await context.storageState({ indexedDB: true }), { cookies: [], origins: [] });
    assert.equal(await page.evaluate(() => sessionStorage.length), 0);
    assert.deepEqual(site.requests.filter((request) => !/^GET [\w/.-]+$/.test(request) || request.includes("canary")), []);
  }));

test("the policy is in force: the page cannot reach a second server", async () => {
  const second = await serve();
  await visit(async ({ page, faults }) => {
    const violation = page.evaluate(() => new Promise((resolve) => document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective))));
    await assert.rejects(page.evaluate((url) => fetch(url, { mode: "no-cors" }), second.url));
    assert.equal(await violation, "connect-src");
    // Every other test rests on this being noticed.
    assert.notDeepEqual(faults.splice(0), []);
  }).finally(second.stop);
  assert.deepEqual(second.requests, []);
});
