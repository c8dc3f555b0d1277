import type { Command } from "../command.ts";
import { initCommand } from "./init.ts";
import { keygenCommand } from "./keygen.ts";
import { migrateCommand } from "./migrate.ts";
import { verifyCommand } from "./verify.ts";
import { versionCommand } from "./version.ts";

/** Every command, in the order that `--help` lists them. */
export const commands: Command[] = [initCommand, migrateCommand, keygenCommand, verifyCommand, versionCommand];
