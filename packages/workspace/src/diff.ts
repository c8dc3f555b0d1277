import { dirname } from "node:path";
import { isWithin, quantify } from "@pickled/system/internal";
import { createPatch } from "diff";
import { isToolData } from "./files/paths.ts";
import { type Change, type Entry, hashFile, isExecutable, readSmallText } from "./files/tree.ts";
import type { Workspace } from "./set-up.ts";
import type { ChangedFile } from "./types.ts";
import type { Work } from "./work.ts";

const MAX_LISTED_FILES = 1000;
const MAX_IGNORED_FILES = 20;
const MAX_DIFF_CHARS = 256 * 1024;
const MAX_FILE_DIFF_CHARS = 64 * 1024;
const MAX_EDITS = 2000;

type Listed = Change & { oldPath?: string };

/** The changes that are the agent's work. Ignored files count only when there is no other. */
function selectWork({ snapshot, ignoreRules }: Workspace, changes: Change[]): Change[] {
  const markers = [...snapshot.keys(), ...changes.map(({ path }) => path)].filter((path) =>
    path.endsWith("/pyvenv.cfg"),
  );
  const venvs = markers
    .filter((path) => snapshot.has(path) || !snapshot.has(dirname(path)))
    .map(dirname);
  const asFile = (entry: Entry | undefined): Entry | undefined =>
    entry?.kind === "folder" ? undefined : entry;
  const files = changes
    .filter(({ path }) => !isToolData(path) && !venvs.some((venv) => isWithin(path, venv)))
    .map(({ path, before, after }) => ({ path, before: asFile(before), after: asFile(after) }))
    .filter(({ before, after }) => before ?? after)
    .sort((left, right) => (left.path < right.path ? -1 : 1));
  const tracked = files.filter(({ path }) => !ignoreRules.ignores(path));
  return tracked.length > 0 ? tracked : files.slice(0, MAX_IGNORED_FILES);
}

function pairRenames(root: string, changes: Change[]): Listed[] {
  const deleted = new Set(
    changes.filter(({ before, after }) => !after && before?.hash && before.size > 0),
  );
  const moved = new Set<Change>();
  const listed = changes.map((change): Listed => {
    if (change.before || change.after?.kind !== "file") return change;
    const sameSize = [...deleted].filter(({ before }) => before?.size === change.after?.size);
    const hash = sameSize.length > 0 && hashFile(`${root}/${change.path}`);
    const source = sameSize.find(({ before }) => before?.hash === hash);
    if (!source) return change;
    deleted.delete(source);
    moved.add(source);
    return { ...change, before: source.before, oldPath: source.path };
  });
  return listed.filter((change) => !moved.has(change));
}

const gitMode = (entry: Entry): string =>
  entry.kind === "link" ? "120000" : isExecutable(entry) ? "100755" : "100644";

function formatHunks(oldText: string, newText: string): string | undefined {
  // A whole new or deleted file is cheap to compare, however long it is.
  const maxEditLength = oldText && newText ? MAX_EDITS : MAX_FILE_DIFF_CHARS / 2;
  const patch = createPatch("", oldText, newText, "", "", { context: 3, maxEditLength });
  return patch?.replace(/^.*?(?=^@@|$(?!.))/ms, "").replace(/\n$/, "");
}

function formatDiff(root: string, { path, oldPath, before, after }: Listed): string {
  const lines = [`diff --git a/${oldPath ?? path} b/${path}`];
  if (!before && after) lines.push(`new file mode ${gitMode(after)}`);
  if (before && !after) lines.push(`deleted file mode ${gitMode(before)}`);
  if (before && after && gitMode(before) !== gitMode(after)) {
    lines.push(`old mode ${gitMode(before)}`, `new mode ${gitMode(after)}`);
  }
  if (oldPath) return [...lines, `rename from ${oldPath}`, `rename to ${path}`, ""].join("\n");

  const oldText = before ? (before.target ?? before.text) : "";
  const newText = after ? (after.target ?? readSmallText(`${root}/${path}`, after)) : "";
  const body =
    oldText === undefined || newText === undefined ? undefined : formatHunks(oldText, newText);
  const [from, to] = [before ? `a/${path}` : "/dev/null", after ? `b/${path}` : "/dev/null"];
  if (body === undefined || body.length > MAX_FILE_DIFF_CHARS)
    lines.push(`Binary or large files ${from} and ${to} differ`);
  else if (body !== "") lines.push(`--- ${from}`, `+++ ${to}`, body);
  return `${lines.join("\n")}\n`;
}

/** An attempt's changes as a bounded list and a bounded diff in git's format. */
export function describeChanges(
  workspace: Workspace,
  { root, changes }: Work,
): { changedFiles: ChangedFile[]; diff: string } {
  const work = selectWork(workspace, changes);
  const listed = pairRenames(root, work.slice(0, MAX_LISTED_FILES));
  let diff = "";
  let leftOut = Math.max(0, work.length - MAX_LISTED_FILES);
  for (const change of listed) {
    const part = diff.length < MAX_DIFF_CHARS - MAX_FILE_DIFF_CHARS ? formatDiff(root, change) : "";
    if (part === "") leftOut++;
    diff += part;
  }
  if (leftOut > 0) diff += `The diff leaves out ${quantify(leftOut, "more changed file")}.\n`;
  const changedFiles = listed.map(({ path, oldPath, before, after }): ChangedFile => {
    if (oldPath) return { status: "renamed", path, oldPath };
    return { status: !before ? "added" : after ? "modified" : "deleted", path };
  });
  return { changedFiles, diff };
}
