import type { Command } from "../command.ts";
import { versionCommand } from "./version.ts";

/** Every command, in the order that `--help` lists them. */
export const commands: Command[] = [versionCommand];
