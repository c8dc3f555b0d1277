import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { makeFolder } from "@pickled/testkit";
import { hasSmallDisk, runOnSmallDisk } from "@pickled/testkit/small-disk";
import { expect, test } from "vitest";

const writeLogin = (day, bytes) =>
  JSON.stringify({ last_refresh: `2026-01-0${day}`, token: "t".repeat(bytes) });
const OLD = writeLogin(1, 3000);

test.runIf(hasSmallDisk).each([
  ["takes the old one's place", writeLogin(2, 2900), true],
  ["that cannot fit is kept elsewhere, with a warning", writeLogin(2, 9000), false],
])("on a full disk, a renewed Codex login %s", async (_, renewed, fits) => {
  const call = `import { keepRefreshedLogin } from "./src/cli/codex/login.ts";
    const { DISK, HOME } = process.env;
    process.stderr.write((await keepRefreshedLogin(DISK + "/auth.json", HOME)) ?? "");`;
  const { stdout, stderr } = await runOnSmallDisk(
    `printf %s "$OLD" >"$DISK/auth.json"; printf %s "$NEW" >"$HOME/auth.json"; fill 0
    "$NODE" --conditions=pickled-source --import tsx --input-type=module -e "$CALL"
    cat "$DISK/auth.json"`,
    {
      cwd: fileURLToPath(new URL("..", import.meta.url)),
      env: { OLD, NEW: renewed, CALL: call, TMPDIR: makeFolder() },
    },
  );
  expect(stdout).toBe(fits ? renewed : OLD);
  const spare = /disk is full.* move (\S+) there/.exec(stderr)?.[1];
  expect(fits ? stderr : readFileSync(spare, "utf8")).toBe(fits ? "" : renewed);
});
