import { dirname } from "node:path";
import type { Layout } from "../../project/layout.ts";
import type { Offer } from "../../project/offer.ts";

export const CLAUDE_LAYOUT: Layout = {
  instructionsFile: "CLAUDE.md",
  readsInstructions: ["CLAUDE.md", "AGENTS.md"],
  followsImports: true,
  skillsFolder: ".claude/skills",
  skillTool: { name: "Skill", argument: "skill" },
  hidesSkill: (settings) => /^true$/i.test(String(settings["disable-model-invocation"])),
  omitsFromStream: (settings) => /^false$/i.test(String(settings["user-invocable"])),
  // A setting's `env` could send the model's requests elsewhere, and commands count as skills.
  keepsOut: [".claude/settings.json", ".claude/commands"],
};

/** `disableBundledSkills` leaves these on. */
const ALWAYS_BUNDLED = ["plugin-authoring", "doctor"];

const listAncestors = (folder: string): string[] =>
  folder === dirname(folder) ? [] : [dirname(folder), ...listAncestors(dirname(folder))];

/** Settings that load only what lies in `cwd`. A parent's `CLAUDE.md` crosses even a git root. */
export function limitToFolder(cwd: string, { skills }: Offer, isBuild: boolean): object {
  const names = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", ".claude/**"];
  const globs = listAncestors(cwd).map((path) =>
    path.replace(/\/$/, "").replace(/[()[\]{}*?!+@|]/g, "[$&]"),
  );
  const others = ALWAYS_BUNDLED.filter((name) => !skills.some(({ skill }) => skill === name));
  return {
    disableBundledSkills: true,
    disableSkillShellExecution: !isBuild,
    skillOverrides: Object.fromEntries(others.map((name) => [name, "off"])),
    claudeMdExcludes: globs.flatMap((glob) => names.map((name) => `${glob}/${name}`)),
    // A skill's `allowed-tools` would otherwise open the whole disk to a question.
    ...(!isBuild && { permissions: { blockReadsOutsideWorkingDirectories: true } }),
  };
}
