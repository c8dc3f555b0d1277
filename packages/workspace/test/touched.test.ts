import { appendFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { makeFolder } from "@pickled/testkit";
import { expect, test } from "vitest";
import { findTouched, scanTree } from "../src/files/tree.ts";

test("every write is found in a tree that is read on several threads", async () => {
  const files = Array.from({ length: 4100 }, (_, index) => [`p${index % 4}/${index}`, ""]);
  const root = makeFolder({ ...Object.fromEntries(files), "moved/a": "" });
  const known = await scanTree(root);
  expect(await findTouched(root, known)).toEqual([]);
  for (const path of ["p0/0", "p3/4099"]) appendFileSync(`${root}/${path}`, "1");
  rmSync(`${root}/p1/1`);
  writeFileSync(`${root}/p2/new`, "");
  renameSync(`${root}/moved`, `${root}/there`);
  symlinkSync("there", `${root}/moved`);
  const touched = (await findTouched(root, known)).map(({ path }) => path).sort();
  expect(touched.join(" ")).toBe("moved moved/a p0/0 p1/1 p2/new p3/4099 there there/a");
});
