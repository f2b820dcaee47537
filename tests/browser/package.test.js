// The npm package, packed and installed outside the checkout.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test, { after } from "node:test";
import { pathToFileURL } from "node:url";

import Ajv from "ajv/dist/2020.js";

import { capture, root, source, visit } from "./site.js";

const INPUTS = ["apply.txt", "plan.json"].map((name) => capture("batch-replacement", name));
const folder = mkdtempSync(join(tmpdir(), "planwhy-"));
after(() => rmSync(folder, { recursive: true }));
const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
const write = (name, text) => writeFileSync(join(folder, name), text);

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", "--no-audit", run("npm", "pack", "--ignore-scripts", "--silent", join(root, "crates/wasm")).trim());
write("use.js", 'export * from "planwhy";');
const planwhy = await import(pathToFileURL(join(folder, "use.js")));

test("it explains in Node, and its report fits the schema", () => {
  const report = planwhy.explain(INPUTS);
  assert.equal(report.incidents[0].causes[0].id, "late-replacement");
  const validate = new Ajv({ strict: false, validateFormats: false }).compile(JSON.parse(readFileSync(join(root, "docs/report.schema.json"))));
  assert.ok(validate(report), JSON.stringify(validate.errors));
  assert.deepEqual(planwhy.explain(INPUTS[1], { skipAttributes: true }).changes[0].attributes, []);
  assert.match(planwhy.markdown(INPUTS), /^## `aws_batch_compute_environment\.jobs`$/m);
  assert.match(planwhy.link(INPUTS, "https://example.com/"), /^https:\/\/example\.com\/#v1=/);
});

test("it traces and patches named source", () => {
  const text = readFileSync(join(source("launch-template"), "main.tf"), "utf8");
  const report = planwhy.explain([capture("launch-template", "apply.txt"), { name: "web/main.tf", text }]);
  assert.equal(report.incidents[0].trail[0].file, "web/main.tf");
  assert.match(report.patch, /^--- a\/web\/main\.tf$/m);
});

test("bad input throws a message", () => {
  assert.throws(() => planwhy.explain("hello"), /No consistency error or plan was found/);
  assert.throws(() => planwhy.explain(Buffer.from("hello")), /takes a string/);
});

test("a real report has the declared types", () => {
  write(
    "typed.ts",
    `import { explain, type Report } from "planwhy";
     export const real: Report = ${planwhy.explainJson(INPUTS)};
     // @ts-expect-error: there is no such confidence
     explain("").incidents[0].causes[0].confidence = "certain";`,
  );
  assert.equal(run(join(root, "node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "typed.ts"), "");
});

test("it explains in a browser", () => {
  write("index.html", '<link rel="icon" href="data:,"><textarea></textarea>');
  const explainThere = async (inputs) => {
    const { init, explain } = await import("./node_modules/planwhy/browser.js");
    await init();
    return explain(inputs);
  };
  return visit(async ({ page }) => assert.deepEqual(await page.evaluate(explainThere, INPUTS), planwhy.explain(INPUTS)), { folder });
});
