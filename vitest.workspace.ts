import { existsSync, readdirSync } from "node:fs";
import { basename } from "node:path";
import type { TestProjectInlineConfiguration } from "vitest/config";

const folders = ["apps", "packages"]
  .flatMap((parent) => readdirSync(parent).map((name) => `${parent}/${name}`))
  .filter((folder) => existsSync(`${folder}/test`));

/** One project per package, named after its folder. */
export const projects: TestProjectInlineConfiguration[] = folders.map((folder) => ({
  extends: true,
  test: { name: basename(folder), include: [`${folder}/test/**/*.test.ts`] },
}));
