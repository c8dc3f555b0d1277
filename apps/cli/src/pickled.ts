#!/usr/bin/env node
import { version } from "./version.ts";

const args = process.argv.slice(2);
if (args.length === 1 && args[0] === "--version") {
  // Answered before anything else loads, as scripts call it often.
  process.stdout.write(`${version}\n`);
} else {
  const { main } = await import("./main.ts");
  await main(args);
}
