import type { Command } from "../command.ts";
import { keygenCommand } from "./keygen.ts";
import { verifyCommand } from "./verify.ts";
import { versionCommand } from "./version.ts";

/** Every command, in the order that `--help` lists them. */
export const commands: Command[] = [keygenCommand, verifyCommand, versionCommand];
