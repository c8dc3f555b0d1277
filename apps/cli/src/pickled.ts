#!/usr/bin/env node
import { loadChunk } from "./chunks.ts";
import type { main } from "./main.ts";
import { version } from "./version.ts";

const args = process.argv.slice(2);
// Answered before anything else loads, as scripts call it often.
if (args.length === 1 && args[0] === "--version") process.stdout.write(`${version}\n`);
else void (loadChunk("./main.js") as { main: typeof main }).main(args);
