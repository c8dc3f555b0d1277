import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { ReadBuffer, serializeMessage } from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { atExit } from "../at-exit.ts";

const GRACE_MS = 300;

export interface ServerProgram {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string | undefined>;
}

/**
 * The SDK's stdio transport ends only its direct child, which leaves a server behind `npx` or a
 * shell running.
 */
export class ProcessGroupTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** The end of what the server wrote to standard error. */
  stderr = "";
  readonly #program: ServerProgram;
  readonly #buffer = new ReadBuffer();
  #child: ChildProcessWithoutNullStreams | undefined;
  #closed: Promise<unknown> | undefined;
  #kill: (() => void) | undefined;

  constructor(program: ServerProgram) {
    this.#program = program;
  }

  async start(): Promise<void> {
    const { command, args, cwd, env } = this.#program;
    const child = spawn(command, args, { cwd, env, detached: true });
    await once(child, "spawn");
    this.#child = child;
    this.#kill = atExit(() => this.#signal("SIGKILL"));
    this.#closed = once(child, "close").then(() => this.onclose?.());
    child.stdin.on("error", () => this.#signal("SIGKILL"));
    child.stdout.on("data", (chunk: Buffer) => this.#receive(chunk));
    child.stderr.on("data", (chunk: Buffer) => {
      this.stderr = (this.stderr + chunk).slice(-2000);
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#child?.stdin.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    if (!this.#child) return;
    const ended = (): Promise<unknown> =>
      Promise.race([this.#closed, sleep(GRACE_MS, undefined, { ref: false })]);
    this.#child.stdin.end();
    await ended();
    this.#signal("SIGTERM");
    await ended();
    this.#kill?.();
    this.#child?.stdout.destroy();
    this.#child?.stderr.destroy();
    this.#child = undefined;
  }

  #receive(chunk: Buffer): void {
    try {
      this.#buffer.append(chunk);
    } catch {
      // The message is past the SDK's size limit, so the call can never be answered.
      this.#signal("SIGKILL");
    }
    for (;;) {
      try {
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Servers do log to standard output. Such a line is no message.
      }
    }
  }

  #signal(signal: NodeJS.Signals): void {
    try {
      if (this.#child?.pid) process.kill(-this.#child.pid, signal);
    } catch {
      // The group has already ended.
    }
  }
}
