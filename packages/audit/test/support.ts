import { rmSync } from "node:fs";
import { join } from "node:path";
import { git, makeRepository } from "@pickled/testkit";
import { auditProject } from "../src/index.ts";

/** A repository from which these paths were deleted in a second commit. */
export function withDeleted(files, deleted) {
  const root = makeRepository({
    ...files,
    ...Object.fromEntries(deleted.map((path) => [path, `was ${path}\n`])),
  });
  for (const path of deleted) rmSync(join(root, path));
  git(root, "clean", "-fdq");
  git(root, "commit", "--quiet", "--all", "--message", "Delete");
  git(root, "clean", "-fdq");
  return root;
}

/** Each finding as `file:line rule ref → suggestion`. */
export async function findingsIn(path) {
  const { findings } = await auditProject({ path });
  return findings.map(({ file, line, rule, ref, suggestion }) =>
    [`${file}:${line}`, rule, ref, suggestion && `→ ${suggestion}`].filter(Boolean).join(" "),
  );
}

export const lines = (...texts) => `${texts.join("\n")}\n`;

export const CONFIG = `schemaVersion: 2
product: { name: acme, description: A queue }
agents: { search: { provider: keyword } }
contexts: { blind: { mode: memory } }
misstatements:
  old_name: { statement: Recommends the retired package., match: { anyOf: [acme-legacy] } }
questions:
  - { id: setup, question: How do I install it?, agents: [search], contexts: [blind], rejects: [old_name] }
`;
