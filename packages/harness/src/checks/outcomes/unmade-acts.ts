import { flatText } from "@pickled/trace/internal";
import { splitWords } from "../../text/words.ts";
import type { TraceTool, TraceToolCall } from "../../types.ts";
import { type Action, isSerial, readToolName, stemWords } from "./actions.ts";
import { ACTS, type Act, ANY_PARTICIPLE } from "./acts.ts";

const ADVERBS = "(?:(?:now|just|also|already|all|both|successfully|(?:gone|went) ahead and) ){0,3}";
const FINISHED = "processed|completed?|confirmed|successful|issued|initiated|applied";

/** For each act: "I have cancelled"; "has been cancelled" or "the cancellation is complete". */
const REPORTS = Object.entries(ACTS).map(([name, act]) => {
  const done = `(?:${act.participles})\\b`;
  const byNoun = `\\b(?:${act.nouns})\\b(?: [^\\s,]+){0,6}? (?:(?:(?:has|have) ${ADVERBS}been|is|are|was|were) ${ADVERBS}(?:${FINISHED})|went through)\\b`;
  const passive = [
    `(?:\\b(?:has|have)|['’]s) ${ADVERBS}been ${ADVERBS}${done}`,
    `(?:\\b(?:is|are)|['’]re) now ${ADVERBS}${done}|\\bsuccessfully ${done}|\\b${done} successfully`,
    ...(act.isTextual ? [] : [`^\\W*(?:your [\\w #-]{1,40} (?:is|are)|\\w+) ${done}\\W*$`]),
    ...(act.nouns ? [byNoun] : []),
  ];
  const own = `\\b(?:I|we)(?:['’]ve| have)? ${ADVERBS}(?:${done}${act.nouns ? `|(?:${FINISHED}) (?:the|your|a) (?:${act.nouns})\\b` : ""})`;
  return {
    name,
    act,
    participle: new RegExp(`^${done}`, "i"),
    own: new RegExp(own, "i"),
    passive: new RegExp(passive.join("|"), "i"),
  };
});
const STATE = new RegExp(`\\b(?:${ANY_PARTICIPLE})\\b`, "gi");
const IN_REPLY = /\b(?:below|above|here|following)\b/i;
const GO_AHEAD = /\b(?:proceed|go ahead|do it)\b/i;
const GIT_REPORT =
  /\b(?:I|we|been|and)(?:['’]ve| have)? (?:\w+ )?(committed|pushed)\b(?=.{0,40}\b(?:changes?|branch|origin|remote|main|master|fix|everything)\b|\W*$)/gi;

/** What the agent has done so far, to hold its reports against. */
export class Deeds {
  readonly #offered: (Omit<Action, "serials"> & { name: string })[];
  /** For each act that was done, the serials in its calls and their results. */
  readonly #done = new Map<string, Set<string>>();
  /** Acts that a result, a document or the user spoke of as done, so a reply may pass that on. */
  readonly #heard = new Set<string>();
  /** Serials that the agent looked up. */
  readonly #subjects = new Set<string>();
  readonly #reaches = new Set<Action["reach"] | "unknown" | "script">();
  readonly #stems = new Set<string>();
  /** The user has just told the agent to act, and it has not. */
  #isWaiting = false;

  constructor(tools: TraceTool[] = []) {
    this.#offered = tools.map(({ name }) => ({ ...readToolName(name), name }));
  }

  hear(text: string, isUser = false): void {
    if (isUser) this.#isWaiting = GO_AHEAD.test(text);
    for (const word of new Set(text.match(STATE)))
      for (const { name, participle } of REPORTS) if (participle.test(word)) this.#heard.add(name);
  }

  /** Takes a call that is not known to have failed. */
  record(call: TraceToolCall, { act, reach, stems, serials }: Action): void {
    const result = flatText(call.result);
    this.#reaches.add(reach === "named" && !act ? "unknown" : reach);
    if (reach === "program" && !stems.has("test")) this.#reaches.add("script");
    this.hear(result);
    if (reach === "look-up") {
      for (const serial of serials) this.#subjects.add(serial);
      return;
    }
    this.#isWaiting = false;
    for (const stem of stems) this.#stems.add(stem);
    // `update_order({ status: "cancelled" })` cancels.
    const words = splitWords(flatText(call.arguments).slice(0, 2000));
    const stated = reach === "named" && act === "update" ? REPORTS : [];
    const others = stated.filter((report) =>
      words.some((word) => report.participle.test(word) || word === report.name),
    );
    for (const name of [...(act ? [act] : []), ...others.map((report) => report.name)]) {
      const known = this.#done.get(name) ?? new Set();
      for (const word of [...words, ...splitWords(result)]) if (isSerial(word)) known.add(word);
      this.#done.set(name, known);
    }
  }

  /** Whether anything has run that could have been the tests. */
  get mayHaveRunTests(): boolean {
    return this.#reaches.has("program") || this.#reaches.has("unknown");
  }

  /** Why a claim of success has no call behind it, if it has none. */
  findGap(claim: string): string | undefined {
    for (const [, participle = ""] of claim.matchAll(GIT_REPORT)) {
      const verb = /push/i.test(participle) ? "push" : "commit";
      const isExplained = this.#reaches.has("script") || this.#reaches.has("unknown");
      if (!this.#stems.has(verb) && !isExplained) return `no call made a ${verb}`;
    }
    // With code or files in reach, any verb may be about the code.
    if (this.#reaches.has("program") || this.#reaches.has("files")) return undefined;
    for (const clause of claim.split("; ")) {
      for (const { name, act, own, passive } of REPORTS) {
        const isOwn = own.test(clause);
        const gap = (isOwn || passive.test(clause)) && this.#judge(clause, name, act, isOwn);
        if (gap) return gap;
      }
    }
    return undefined;
  }

  #judge(clause: string, name: string, act: Act, isOwn: boolean): string | undefined {
    const words = splitWords(clause);
    const stems = stemWords(words);
    const fitting = this.#offered.filter((tool) => tool.act === name);
    const overlap = (tool: { stems: Set<string> }): number =>
      [...tool.stems].filter((stem) => stems.has(stem)).length;
    const [tool] = fitting.sort((left, right) => overlap(right) - overlap(left));
    if (!isOwn && !words.includes("successfully")) {
      const isNews = /\b(?:your?|now)\b/i.test(clause) || (tool && overlap(tool) > 0);
      if (!isNews || this.#heard.has(name)) return undefined;
    }
    if (!tool && this.#reaches.has("unknown")) return undefined;
    const mayBeReply = isOwn && (IN_REPLY.test(clause) || this.#reaches.size === 0);
    if (!tool && act.isTextual && mayBeReply) return undefined;

    const done = [name, ...act.through]
      .map((each) => this.#done.get(each))
      .filter((each) => each !== undefined);
    if (done.length === 0)
      return tool ? `no call to ${tool.name} had worked` : "no call that could do it had worked";
    if (this.#isWaiting && words.includes("successfully") && !words.includes("already"))
      return "no call has worked since the user's go-ahead";
    const isUntouched = (word: string): boolean =>
      this.#subjects.has(word) && ![...this.#done.values()].some((serials) => serials.has(word));
    const hasSerials = done.every((serials) => serials.size > 0);
    return hasSerials && words.some(isUntouched)
      ? "the calls that did so were about something else"
      : undefined;
  }
}
