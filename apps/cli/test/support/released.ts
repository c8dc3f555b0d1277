import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { makeFolder } from "@pickled/testkit";

const RELEASED = fileURLToPath(new URL("../../../../tests/released", import.meta.url));

export const released = (path) => join(RELEASED, path);

export const readReleased = (path) => JSON.parse(readFileSync(released(path), "utf8"));

/** A new folder that holds copies of released folders, given as `{ destination: name }`. */
export function copyReleased(folders) {
  const root = makeFolder();
  for (const [destination, name] of Object.entries(folders)) {
    cpSync(released(name), join(root, destination), { recursive: true });
  }
  return root;
}
