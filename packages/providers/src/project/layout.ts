/** Where an agent looks for a project's instructions and skills. An agent CLI declares its own. */
export interface Layout {
  /** The name that its instructions get. */
  instructionsFile: string;
  /** Every name that it reads them under. The first that a fixture has is the one that loads. */
  readsInstructions: string[];
  /** It inlines the files that its instructions name with `@path`. */
  followsImports?: boolean;
  /** It drops what comes after this many bytes of instructions. */
  maxInstructionBytes?: number;
  skillsFolder: string;
  /** The tool that loads a skill, and its argument. Without one, a load is a read of `SKILL.md`. */
  skillTool?: { name: string; argument: string };
  /** Its model sees a skill's name but not its description. */
  hidesDescriptions?: boolean;
  /** Whether this front matter keeps a skill from its model, though its stream lists it. */
  hidesSkill?(frontMatter: Record<string, unknown>): boolean;
  /** The reverse: its model is offered the skill, though its stream leaves it out. */
  omitsFromStream?(frontMatter: Record<string, unknown>): boolean;
  /** A fixture's settings that would load along with its instructions. They are moved aside. */
  keepsOut?: string[];
  /**
   * In every mode: settings to move aside, and files to put there empty, to end a search upwards.
   */
  always?: { keepsOut: string[]; blanks: string[] };
}

/** The names that most agents share. */
export const COMMON_LAYOUT: Layout = {
  instructionsFile: "AGENTS.md",
  readsInstructions: ["AGENTS.md"],
  skillsFolder: ".agents/skills",
};
