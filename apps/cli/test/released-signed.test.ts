import { readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { pickled } from "@pickled/testkit";
import { expect, test } from "vitest";
import { heldModel, serveHub } from "./support/hub.ts";
import { copyReleased, readReleased, released } from "./support/released.ts";

const { apiKey } = readReleased("client/config.json");
const [FINISHED] = readdirSync(released("results/from-hub"));
const [QUEUED] = readdirSync(released("hub/queue")).map((name) => name.replace(".run", ""));

/** No private key is committed, so the hub is let make a new pair. */
function copyHubFolder() {
  const data = copyReleased({ ".": "hub" });
  rmSync(join(data, "signing.key.pub"));
  return data;
}

test.each([
  ["results/questions.manifest.json", "results/signer.pub"],
  ["results/builds.manifest.json", "results/signer.pub"],
  ["results/harness.manifest.json", "results/signer.pub"],
  [`results/from-hub/${FINISHED}/manifest.json`, "hub/signing.key.pub"],
])("the released manifest %s verifies", async (manifest, key) => {
  const { stdout } = await pickled([
    "verify",
    released(manifest),
    "--key",
    released(key),
    "--json",
  ]);
  expect(JSON.parse(stdout).verified).toBe(true);
});

test("today's harness and audit reports hold all that the released ones do", async () => {
  const cwd = copyReleased({ ".": "project" });
  const read = async (...args) => JSON.parse((await pickled([...args, "--json"], { cwd })).stdout);
  expect(await read("harness", "run", "refund-policy", "--trace", "trace.json")).toMatchObject(
    readReleased("results/harness.json"),
  );
  const { auditVersion, files, summary, findings } = readReleased("results/audit.json");
  const places = findings.map(({ message: _wording, ...place }) => place);
  expect(await read("audit")).toMatchObject({ auditVersion, files, summary, findings: places });
});

test("a released hub folder keeps its key and results, and finishes its queued run", async () => {
  const model = await heldModel();
  model.release();
  const hub = await serveHub({ data: copyHubFolder(), key: apiKey, env: model.env });
  expect((await hub.ended(FINISHED)).report).toEqual(
    readReleased(`results/from-hub/${FINISHED}/report.json`),
  );
  expect(await hub.ended(QUEUED)).toMatchObject({ status: "completed", report: { passed: true } });
});

test("released client settings give their bearer key, and hold a hub to their pin", async () => {
  const hub = await serveHub({ data: copyHubFolder(), key: apiKey });
  const home = copyReleased({ ".config/pickled": "client" });
  const grade = () =>
    hub.cli(["harness", "run", "refund-policy", "--trace", released("project/trace.json")], {
      HOME: home,
      PICKLED_API_KEY: undefined,
    });
  expect((await grade()).exitCode).toBe(0);

  // The hub has made a new signing key, so the released pin must refuse it.
  const pin = (port) => join(home, `.config/pickled/hubs/http_127.0.0.1_${port}.pub`);
  renameSync(pin(18459), pin(hub.port));
  const refused = await grade();
  expect(refused.exitCode).toBe(3);
  expect(refused.stderr).toContain("has changed");
});
