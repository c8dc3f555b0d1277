import { fileURLToPath } from "node:url";
import { hasSmallDisk, runOnSmallDisk } from "@pickled/testkit/small-disk";
import { expect, test } from "vitest";

const writeLogin = (day, bytes) =>
  JSON.stringify({ last_refresh: `2026-01-0${day}`, token: "t".repeat(bytes) });
const OLD = writeLogin(1, 3000);

test.runIf(hasSmallDisk).each([
  ["takes the old one's place", writeLogin(2, 2900), true],
  ["that cannot fit leaves the old one whole", writeLogin(2, 9000), false],
])("on a full disk, a renewed Codex login %s", async (_, renewed, fits) => {
  const call = `import { keepRefreshedLogin } from "./src/cli/codex/login.ts";
    await keepRefreshedLogin(process.env.DISK + "/auth.json", process.env.HOME);`;
  const { stdout, stderr } = await runOnSmallDisk(
    `printf %s "$OLD" >"$DISK/auth.json"; printf %s "$NEW" >"$HOME/auth.json"; fill 0
    "$NODE" --conditions=pickled-source --import tsx --input-type=module -e "$CALL"
    cat "$DISK/auth.json"`,
    { cwd: fileURLToPath(new URL("..", import.meta.url)), env: { OLD, NEW: renewed, CALL: call } },
  );
  expect({ stdout, stderr }).toEqual({ stdout: fits ? renewed : OLD, stderr: "" });
});
