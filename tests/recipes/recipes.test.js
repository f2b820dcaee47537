// The shell lines of docs/pipelines.md, against real Terraform. Needs `terraform` on PATH, and the debug build of the CLI.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { parse } from "yaml";

const root = fileURLToPath(new URL("../..", import.meta.url));
const blocks = [...readFileSync(join(root, "docs/pipelines.md"), "utf8").matchAll(/^```\w+\n([^]*?)^```$/gm)].map((match) => match[1]);
const [github, gitlab, atlantisInstall, atlantis] = blocks;

/** A job's folder, with a release to download, and a way to run a script there. */
function job(t) {
  const home = mkdtempSync(join(tmpdir(), "planwhy-"));
  t.after(() => rmSync(home, { recursive: true }));
  const env = { PATH: `${home}/bin:${process.env.PATH}`, HOME: home, ROOT: root, CHECKPOINT_DISABLE: "1", PLANWHY_RELEASE: `${pathToFileURL(home)}/release` };
  const run = (shell, script) => {
    const { status, stdout, stderr } = spawnSync(shell[0], [...shell.slice(1), "-c", script], { cwd: home, env, encoding: "utf8" });
    return { status, output: stdout + stderr };
  };
  const passes = (script) => {
    const { status, output } = run(["sh", "-e"], script);
    assert.equal(status, 0, output);
  };
  passes(`mkdir release bin temp; cp "$ROOT/tests/recipes/main.tf" .; echo first > settings.txt; terraform init; cd release
    cp "$ROOT/target/debug/planwhy" planwhy-linux-x86_64; sha256sum planwhy-linux-x86_64 > planwhy-linux-x86_64.sha256`);
  return { home, env, run, passes, read: (name) => readFileSync(join(home, name), "utf8") };
}

function assertExplained(text) {
  assert.match(text, /Culprit \(\w+\): `?terraform_data\.edit/);
  assert.match(text, /main\.tf:9/);
}

const assertSarif = (sarif) => assert.equal(JSON.parse(sarif).version, "2.1.0");

test("GitHub Actions", (t) => {
  const { home, env, run, read } = job(t);
  Object.assign(env, { RUNNER_TEMP: `${home}/temp`, GITHUB_PATH: `${home}/path`, GITHUB_STEP_SUMMARY: `${home}/summary` });
  const statuses = parse(github)
    .filter((step) => step.run)
    .map((step) => {
      const { status } = run(step.shell ? ["bash", "-eo", "pipefail"] : ["bash", "-e"], step.run);
      env.PATH = `${read("path").trim()}:${env.PATH}`;
      return status;
    });
  assert.deepEqual(statuses, [0, 0, 0, 1, 0]);
  assertExplained(read("summary"));
  assertSarif(read("planwhy.sarif"));
});

test("GitLab", (t) => {
  const { run, read } = job(t);
  const { before_script, script } = parse(gitlab).apply;
  const { status, output } = run(["bash", "-e"], [...before_script, ...script].join("\n"));
  assert.equal(status, 1, output);
  assertExplained(output);
  assertSarif(read("planwhy.sarif"));
});

test("Atlantis, where only the pinned version is on PATH", (t) => {
  const { home, env, run, passes } = job(t);
  Object.assign(env, { PLANFILE: `${home}/a.tfplan`, SHOWFILE: `${home}/a.json`, ATLANTIS_TERRAFORM_DISTRIBUTION: "terraform", ATLANTIS_TERRAFORM_VERSION: "1.2.3" });
  passes(atlantisInstall.replace("/usr/local/bin", "bin"));
  passes(`terraform plan -out="$PLANFILE"; terraform show -json "$PLANFILE" > "$SHOWFILE"
    ln -s "$(command -v terraform)" bin/terraform1.2.3; ln -s /bin/false bin/terraform`);
  const { plan, apply } = parse(atlantis).workflows.default;
  passes(plan.steps.at(-1).run);
  const { status, output } = run(["sh"], apply.steps[0].run);
  assert.equal(status, 1, output);
  assertExplained(output);
});

test("a download that does not match its checksum is not installed", (t) => {
  const { run, passes } = job(t);
  passes("echo >> release/planwhy-linux-x86_64");
  assert.notEqual(run(["bash", "-e"], parse(gitlab).apply.before_script.join("\n")).status, 0);
  passes("test ! -e planwhy");
});
