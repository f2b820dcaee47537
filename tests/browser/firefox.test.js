// The main path in Firefox, which Playwright drives through WebDriver BiDi.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";

import { firefox } from "playwright-core";

import { capture, input, press, serve, shows, source, texts } from "./site.js";

const executablePath = process.env.PLANWHY_FIREFOX;

test("an error and its source give the patch, and a link that opens", { skip: !executablePath && "no Firefox was found" }, async (t) => {
  const site = await serve();
  t.after(site.stop);
  const browser = await firefox.launch({ channel: "moz-firefox", executablePath });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(site.url);
  await page.locator("#loading").waitFor({ state: "detached" });
  await input(page).fill(capture("launch-template", "apply.txt"));
  await shows(page, ".facts code", ".launch_template[0].version");
  assert.deepEqual(await texts(page, ".facts .diff div"), ['- "1"', '+ "2"']);
  await page.getByLabel("Add files").setInputFiles(join(source("launch-template"), "main.tf"));
  await shows(page, ".patch .added", 'data "aws_launch_template"');
  await press(page, "Share a link");
  const other = await browser.newPage();
  await other.goto(await page.getByLabel("The link", { exact: true }).inputValue());
  await shows(other, ".trail li", "aws_launch_template.web.latest_version");
});
