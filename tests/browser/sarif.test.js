// The CLI's SARIF, against the 2.1.0 schema.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import Ajv from "ajv-draft-04";

import { root, source } from "./site.js";

const schema = JSON.parse(readFileSync(join(root, "node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json")));
const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(schema);

for (const captures of [[], ["plan.json"], ["apply.txt"]]) {
  test(`source with [${captures}] gives valid SARIF with a file and a line`, () => {
    const files = [source("launch-template"), ...captures.map((name) => join(source("launch-template"), "../capture", name))];
    const sarif = JSON.parse(execFileSync("cargo", ["run", "--quiet", "--package", "planwhy", "--", "--format=sarif", ...files]));
    assert.ok(validate(sarif), JSON.stringify(validate.errors));
    const { artifactLocation, region } = sarif.runs[0].results[0].locations[0].physicalLocation;
    assert.match(readFileSync(join(files[0], artifactLocation.uri), "utf8").split("\n")[region.startLine - 1], /latest_version/);
    assert.ok(!validate({ ...sarif, runs: [{}] }));
  });
}
