import { join } from "node:path";
import { git, makeFolder, makeRepository } from "@pickled/testkit";
import { expect, test } from "vitest";
import { auditProject } from "../src/index.ts";
import { findingsIn, lines, withDeleted } from "./support.ts";

const TREE = {
  ".gitignore": "secrets/\n*.gen.ts\n",
  ".gitmodules": '[submodule "engine"]\n\tpath = third/engine\n',
  "src/queue.ts": "",
  "src/jobStore.ts": "",
  "docs/guide.md": "",
  "tools/release.sh": "",
  "third/README.md": "",
  "packages/web/src/routes/[id]/page.tsx": "",
  "packages/web/src/theme.css": "",
};
const DELETED = [
  "src/worker.ts",
  "src/job-store.ts",
  "manual/start.md",
  "src/prompt_a.md",
  "requirements.txt",
  "plan.md",
];

test.each([
  ["a deleted file", "Workers are in `src/worker.ts`.", "src/worker.ts"],
  ["a respelled file", "See `src/job-store.ts:12`.", "src/job-store.ts:12 → src/jobStore.ts"],
  ["a deleted folder", "Update `manual/` too.", "manual/"],
  ["a path in prose", "Workers are in src/worker.ts.", "src/worker.ts"],
  ["a command's argument", "Run `vitest run src/worker.ts`.", "src/worker.ts"],
  ["a glob that once matched", "Prompts: `src/prompt_*.md`.", "src/prompt_*.md"],
  ["a deleted name", "Read `plan.md` first.", "plan.md"],
  ["a placeholder's deleted folder", "Pages are `manual/<topic>.md`.", "manual/<topic>.md"],
  ["a slip that never existed", "See `src/qeueue.ts`.", "src/qeueue.ts → src/queue.ts"],
  ["a script that never existed", "Run `bash tools/deploy.sh --now`.", "tools/deploy.sh"],
])("reports %s", async (_, text, found) => {
  const root = withDeleted({ ...TREE, "AGENTS.md": lines("# Acme", "", text) }, DELETED);
  expect(await findingsIn(root)).toEqual([`AGENTS.md:3 broken-path ${found}`]);
});

test("stays quiet about what only looks like a dead path", async () => {
  const text = lines(
    "- Use read/write locks, and/or docs/tests as needed.",
    "- Keys are in `secrets/prod.json`, types in `src/api.gen.ts`, and bundles in `packages/web/dist/app.js`.",
    "- Your project's `requirements.txt`, a `service.py`, and `queue.ts`.",
    "- Django does this in `django/core/handlers.py`.",
    "- Branch from `origin/main` as `docs/fix-typo`, in `acme/acme`.",
    "- Inside the web app, `src/theme.css` and `src/routes/[id]/page.tsx`.",
    "- Tests are `src/**/*.test.ts` and `*.spec.ts`.",
    "- Import `@acme/core/internal`, `zod/v4`, `src/queue` or `./queue.js`.",
    "- Settings are in `~/.acme/config.json` and `/etc/acme/acme.conf`.",
    "- Open `src/<name>.ts`, `docs/{topic}.md`, `$ROOT/src/a.ts` or `docs/NNNN-title.md`.",
    "- Tools are in `src/my_tool.ts`, `src/foo.ts` or `src/path/to/thing.ts`.",
    "- One file per store, e.g. `src/redis.ts`.",
    "- Create `docs/upgrade.md` for a major release.",
    "- Call `tools/list` or `GET /docs/search`.",
    "- `src/worker.ts` was removed, and the store is no longer in the old `src/job-store.ts`.",
    "- Read `docs/local.md` if it exists.",
    "- `docs/style.md`: not present",
    "- Use the queue, NOT legacy `src/worker.ts`.",
    "- The engine starts in `third/engine/main.c`.",
  );
  expect(await findingsIn(withDeleted({ ...TREE, "AGENTS.md": text }, DELETED))).toEqual([]);
});

test("reads a folder diagram, but not one of another project", async () => {
  const ours = [
    "```",
    "acme/",
    "├── src/",
    "│   ├── queue.ts  # the queue",
    "│   └── worker.ts",
    "├── docs/",
    "└── ...",
    "```",
  ];
  const theirs = ["```", "app/", "├── src/", "│   └── main.ts", "├── pages/", "└── styles/", "```"];
  const root = withDeleted({ ...TREE, "CLAUDE.md": lines(...ours, ...theirs) }, DELETED);
  expect(await findingsIn(root)).toEqual(["CLAUDE.md:5 broken-path worker.ts"]);
});

test("follows git's renames to suggest the new path", async () => {
  const root = makeRepository({
    "AGENTS.md": "See `lib/old/pool.ts` in `lib/old/`.\n",
    "lib/old/pool.ts": "pool\n",
  });
  git(root, "mv", "lib/old", "core");
  git(root, "commit", "--quiet", "--message", "Move");
  expect(await findingsIn(root)).toContain("AGENTS.md:1 broken-path lib/old/ → core/");
  git(root, "mv", "core/pool.ts", "core/threads.ts");
  git(root, "commit", "--quiet", "--message", "Rename");
  expect(await findingsIn(root)).toContain(
    "AGENTS.md:1 broken-path lib/old/pool.ts → core/threads.ts",
  );
});

test("works on a shallow clone and with no git, and says what it lacks", async () => {
  const files = { ...TREE, "AGENTS.md": "Workers are in `src/worker.ts`.\n" };
  const clone = join(makeFolder(), "clone");
  git(
    makeFolder(),
    "clone",
    "--quiet",
    "--depth=1",
    `file://${withDeleted(files, DELETED)}`,
    clone,
  );
  for (const [path, gap] of [
    [clone, "shallow clone"],
    [makeFolder(files), "no git history"],
  ]) {
    const { findings, notes } = await auditProject({ path });
    expect(findings.map(({ ref }) => ref)).toEqual(["src/worker.ts"]);
    expect(notes[0]).toContain(gap);
  }
});

test("a published skill may name its users' files, but not its own missing ones", async () => {
  const skill = lines(
    "---",
    "name: acme",
    "description: Use Acme.",
    "---",
    "Edit `src/main.ts`. Run `scripts/b.py`.",
  );
  const root = makeRepository({
    ...TREE,
    "skills/acme/SKILL.md": skill,
    "skills/acme/scripts/a.py": "",
  });
  expect(await findingsIn(root)).toEqual(["skills/acme/SKILL.md:5 broken-path scripts/b.py"]);
});

test("a sub-folder is audited against its whole repository", async () => {
  const text = "See `docs/guide.md`, [the queue](../../src/queue.ts) and `src/worker.ts`.\n";
  const root = withDeleted(
    { ...TREE, "AGENTS.md": "[dead](dead.md)", "packages/web/AGENTS.md": text },
    DELETED,
  );
  expect(await findingsIn(join(root, "packages/web"))).toEqual([
    "AGENTS.md:1 broken-path src/worker.ts",
  ]);
});

test.each([
  [
    "a comment",
    "<!-- In step with the other guide; tools/check.sh sees to it. -->",
    "tools/check.sh",
  ],
  ["a folder so called", "Stores are in the `docs/stores` directory.", "docs/stores"],
  ["a deleted name in prose", "The design follows plan.md throughout.", "plan.md"],
  ["a file in prose", "- docs/SPEC.md", "docs/SPEC.md"],
  ["a file that a flag reads", "Run `docker compose -f local.yml up`.", "local.yml"],
])("reports %s", async (_, text, found) => {
  const root = withDeleted({ ...TREE, "AGENTS.md": lines(text) }, DELETED);
  expect(await findingsIn(root)).toEqual([`AGENTS.md:1 broken-path ${found}`]);
});

test("stays quiet about imports, examples, the reader's files and older commits", async () => {
  const text = lines(
    "- Import `kiln/test`, `kiln/style.css`, `react/jsx-runtime.js` or `github.com/acme/x/ansi`.",
    "- Call `src/jobs.Enqueue`, and check out a tag that still has `src/worker.ts`.",
    "- Do not wait for the deleted `Approval` status or `src/worker.ts`.",
    "- Results go to `docs/runs/`.",
    "- Templates use `errors/wrap.go`.",
    "- ❌ Bad: `See src/worker.ts`",
    "- Example: [orders](db/orders.sql) shows a link.",
    "- Put it in your project's `src/worker.ts`, or `manual/start.md` in your app.",
    "- Skills go in `~/.tools/skills/`, but `.tools/skills/` wins.",
    "- The first design is `manual/start.md` at commit 4f2a91c.",
    "- See `git show v1:src/worker.ts`, or `src/worker.ts` on the legacy branch.",
    "- `src/worker.ts` is generated by the build.",
    "- It reads AGENTS.md, plan.md or RULES.md.",
    "- Create `docs/notes.md`.",
    "- Then read `docs/notes.md`.",
    "",
    "Removed in version 2:",
    "",
    "- `src/worker.ts`",
  );
  const manifest = { name: "kiln", exports: { "./test": "", "./style.css": "" } };
  const files = {
    ...TREE,
    ".tools/list.json": "",
    "src/jobs/queue.go": "",
    "packages/kiln/package.json": JSON.stringify({ ...manifest, dependencies: { react: "1" } }),
    "packages/kiln/AGENTS.md": text,
  };
  const deleted = [
    ...DELETED,
    "packages/kiln/test/a.js",
    "lib/react/jsx-runtime.js",
    "lib/github.com/acme/x/ansi/a.go",
    "third_party/errors/wrap.go",
  ];
  expect(await findingsIn(withDeleted(files, deleted))).toEqual([]);
});
