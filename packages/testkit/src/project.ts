import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execaSync } from "execa";
import { onTestFinished } from "vitest";

/** Paths and their contents. A file that starts with `#!` is made executable. */
export type Files = Record<string, string | Uint8Array>;

export function writeFiles(root: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    const isScript = typeof content === "string" && content.startsWith("#!");
    writeFileSync(join(root, path), content, { mode: isScript ? 0o755 : 0o644 });
  }
}

/** A folder with these files, removed when the test ends. */
export function makeFolder(files: Files = {}): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pk-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true, maxRetries: 3 }));
  writeFiles(root, files);
  return root;
}

/** Runs git with none of this machine's settings. */
export function git(cwd: string, ...args: string[]): string {
  const identity = [
    "-c",
    "user.name=Test",
    "-c",
    "user.email=test@example.com",
    "-c",
    "init.defaultBranch=main",
  ];
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  return execaSync("git", [...identity, ...args], {
    cwd,
    env,
    extendEnv: false,
    stripFinalNewline: false,
  }).stdout;
}

/** A repository whose one commit holds these files. */
export function makeRepository(files: Files): string {
  const root = makeFolder(files);
  git(root, "init", "--quiet");
  git(root, "add", "--all");
  git(root, "commit", "--quiet", "--message", "Start");
  return root;
}
