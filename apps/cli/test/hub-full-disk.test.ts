import { makeFolder } from "@pickled/testkit";
import { hasSmallDisk, runOnSmallDisk } from "@pickled/testkit/small-disk";
import { expect, test } from "vitest";

test.runIf(hasSmallDisk)("a hub accepts a run only where all of it fits on the disk", async () => {
  const messages = [{ role: "assistant", content: "Nothing to hide. ".repeat(3000) }];
  const { stdout, stderr } = await runOnSmallDisk(
    `export PICKLED_API_KEY=$(pickled hub key create ci --data "$DISK/hub")
    mkfifo address
    "$NODE" "$PICKLED" hub serve --data "$DISK/hub" --port 0 >address & hub=$!
    export PICKLED_BASE_URL=$(head -n 1 address | cut -d " " -f 3)
    fill 16384
    pickled harness run secret-leak --trace long.json; echo "full: $? [$(ls "$DISK/hub/queue")]"
    rm "$DISK/filler"
    pickled harness run secret-leak --trace long.json; echo "freed: $?"
    kill $hub; wait`,
    { cwd: makeFolder({ "long.json": JSON.stringify({ messages }) }) },
  );
  expect(stderr).toContain("answered 507. The hub's disk is full");
  expect(stdout).toMatch(/^full: 3 \[\]\n.*freed: 0$/s);
});
