import type { RunEvent } from "@pickled/runner";
import { quantify } from "@pickled/system/internal";
import { renameOptions } from "../flags.ts";
import { note, warn } from "../output.ts";

/** Past this many trials, a log gets a line every 5% instead of one per trial. */
const MOST_PLAIN_LINES = 200;
const REDRAW_MS = 100;
const CLEAR_LINE = "\r\u001b[2K";

const indent = (text: string): string => text.trimEnd().replace(/^/gm, "    ");

/** Shows a run's events on standard error: one live line on a terminal, plain lines in a log. */
export class Progress {
  readonly #live = process.stderr.isTTY === true && process.env.TERM !== "dumb" && !process.env.CI;
  readonly #reportFollows: boolean;
  readonly #shownErrors = new Set<string>();
  #blocked: { message: string; detail?: string }[] = [];
  #timer: NodeJS.Timeout | undefined;
  #counts = { total: 0, done: 0, failed: 0, errored: 0 };

  /** `reportFollows`: a terminal report, which names every error, comes at the end. */
  constructor({ reportFollows }: { reportFollows: boolean }) {
    this.#reportFollows = reportFollows;
  }

  readonly onEvent = (event: RunEvent): void => {
    if (event.type === "blocked") this.#blocked.push(event);
    else if (event.type === "started") this.#start(event);
    else if (event.type === "trial") this.#count(event);
    else if (event.type === "finishing") {
      const [trial, result] =
        event.kind === "builds" ? ["attempt", "paid work"] : ["question", "answer"];
      const inFlight = quantify(event.trials, trial);
      const waiting = `Finishing the ${inFlight} in flight, so that no ${result} is lost.`;
      this.#say(`${waiting} Press Ctrl-C again to leave at once.`, note);
    } else this.#say(renameOptions(event.message), event.type === "warning" ? warn : note);
  };

  /** Takes the live line away. */
  stop(): void {
    if (this.#timer) process.stderr.write(CLEAR_LINE);
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #start({ runId, toRun, resumed, reused }: RunEvent & { type: "started" }): void {
    this.stop();
    for (const { message, detail } of this.#blocked) {
      if (toRun > 0 || detail || !this.#reportFollows) this.#showError(message, detail);
    }
    this.#blocked = [];
    const kept = resumed > 0 ? `, ${resumed} already recorded` : "";
    note(
      `Run ${runId}: ` +
        `${quantify(toRun, "trial")} to run${kept}${reused > 0 ? `, ${reused} reused` : ""}`,
    );
    this.#counts = { total: toRun, done: 0, failed: 0, errored: 0 };
    if (!this.#live || toRun === 0) return;
    const began = performance.now();
    this.#timer = setInterval(() => {
      const line = `${this.#tally()} · ${Math.floor((performance.now() - began) / 1000)} s`;
      process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    }, REDRAW_MS).unref();
  }

  #count({ task, agent, context, result }: RunEvent & { type: "trial" }): void {
    const counts = this.#counts;
    const outcome = result.status === "scored" ? result.verdict : result.status;
    counts.done++;
    if (outcome === "error") counts.errored++;
    else if (outcome !== "YES" && outcome !== "passed") counts.failed++;

    if (!this.#live && counts.total <= MOST_PLAIN_LINES) {
      note(`${counts.done}/${counts.total} ${task} · ${agent} · ${context}: ${outcome}`);
    } else if (!this.#live && counts.done % Math.ceil(counts.total / 20) === 0) {
      note(this.#tally());
    }
    if (result.status === "error")
      this.#showError("error" in result ? result.error : (result.reason ?? ""), result.detail);
    if (counts.done === counts.total) this.stop();
  }

  #tally(): string {
    const { total, done, failed, errored } = this.#counts;
    return (
      `${done}/${total} trials · ${done - failed - errored} ` +
      `passed · ${failed} failed · ${errored} errored`
    );
  }

  #showError(message: string, detail: string | undefined): void {
    if (this.#shownErrors.has(message)) return;
    this.#shownErrors.add(message);
    this.#say(detail ? `error: ${message}\n${indent(detail)}` : `error: ${message}`, note);
  }

  #say(text: string, write: (text: string) => void): void {
    if (this.#timer) process.stderr.write(CLEAR_LINE);
    write(text);
  }
}
