import type { Command } from "../command.ts";
import { auditCommand } from "./audit.ts";
import { buildCommand } from "./build.ts";
import { checkCommand } from "./check.ts";
import { ciCommand } from "./ci.ts";
import { compareCommand } from "./compare.ts";
import { configCommand } from "./config.ts";
import { doctorCommand } from "./doctor.ts";
import { harnessCommand } from "./harness.ts";
import { hubCommand } from "./hub.ts";
import { initCommand } from "./init.ts";
import { keygenCommand } from "./keygen.ts";
import { mcpCommand } from "./mcp.ts";
import { mergeCommand } from "./merge.ts";
import { migrateCommand } from "./migrate.ts";
import { reportCommand } from "./report.ts";
import { rescoreCommand } from "./rescore.ts";
import { runsCommand } from "./runs.ts";
import { suggestCommand } from "./suggest.ts";
import { testCommand } from "./test.ts";
import { trendCommand } from "./trend.ts";
import { verifyCommand } from "./verify.ts";
import { versionCommand } from "./version.ts";

/** Every command, in the order that `--help` lists them. */
export const commands: Command[] = [
  initCommand,
  suggestCommand,
  testCommand,
  doctorCommand,
  checkCommand,
  buildCommand,
  ciCommand,
  reportCommand,
  compareCommand,
  trendCommand,
  runsCommand,
  rescoreCommand,
  mergeCommand,
  auditCommand,
  migrateCommand,
  keygenCommand,
  verifyCommand,
  harnessCommand,
  mcpCommand,
  hubCommand,
  configCommand,
  versionCommand,
];
