import { join } from "node:path";
import { readEntry, readSmallText } from "../files/tree.ts";
import type { Environment } from "./environment.ts";

/**
 * The settings that keep pnpm on the store from which a workspace was installed. The sandbox mounts
 * the two apart, so
 * pnpm would choose another store, and then refuse to add a package.
 */
export function pnpmStoreSettings(workspace: string): Environment {
  const file = join(workspace, "node_modules/.modules.yaml");
  const record = readSmallText(file, readEntry(file)) ?? "";
  const store = /storeDir"?: *["']?(\/.*)\/v\d+["']?,?$/m.exec(record)?.[1];
  if (store === undefined) return {};
  // Before version 11, pnpm reads only npm's variables.
  return {
    [/pnpm@(\d|10)\./.test(record) ? "npm_config_store_dir" : "pnpm_config_store_dir"]: store,
  };
}
