import type { Mode } from "./mode.ts";

export const memory: Mode<{ mode: "memory" }> = {
  give: () => ({ mode: "memory" }),
  describe: () => ({
    instruction: "You are given no documentation: rely on what you already know.",
  }),
  identify: (given) => given,
};
