/** Every rule, with its severity and what it finds. */
export const RULES = {
  "broken-link": {
    severity: "error",
    summary: "A relative link or a symbolic link leads nowhere.",
  },
  "broken-anchor": {
    severity: "error",
    summary: "A link names a heading that its file does not have.",
  },
  "broken-import": { severity: "error", summary: "An @import names a file that does not exist." },
  "broken-import-cycle": { severity: "error", summary: "Files import each other in a circle." },
  "broken-path": { severity: "error", summary: "The text names a path that does not exist." },
  "missing-command": {
    severity: "warning",
    summary: "A package script, make target or just recipe does not exist.",
  },
  "file-over-budget": { severity: "warning", summary: "A file is longer than its budget." },
  "section-over-budget": { severity: "warning", summary: "A section is longer than its budget." },
  "diverged-pair": {
    severity: "warning",
    summary: "AGENTS.md and CLAUDE.md differ, and neither points to the other.",
  },
  "missing-import": {
    severity: "warning",
    summary: "CLAUDE.md or GEMINI.md names the AGENTS.md beside it, but does not import it.",
  },
  "llms-txt-format": { severity: "warning", summary: "An llms.txt breaks its format." },
  "skill-format": { severity: "warning", summary: "A SKILL.md breaks its format." },
  misstatement: { severity: "warning", summary: "A file asserts a misstatement from pickled.yml." },
  "source-uses-unknown-api": {
    severity: "warning",
    summary: "Code uses a name that the packages under api lack.",
  },
  "source-uses-deprecated-api": {
    severity: "warning",
    summary: "Code uses a name that the packages under api have deprecated.",
  },
  "unreadable-file": {
    severity: "warning",
    summary: "A file could not be read, so it was not audited.",
  },
  "unusable-config": {
    severity: "warning",
    summary: "pickled.yml does not load, so its settings were not applied.",
  },
} as const;

/** The list may grow. Rules for dead references start with `broken-`. */
export type RuleId = keyof typeof RULES;
