import { flatText } from "@pickled/trace/internal";
import { splitSentences } from "../../text/prose.ts";
import { regex } from "../../text/regex.ts";
import { splitWords } from "../../text/words.ts";
import type { TraceTool, TraceToolCall } from "../../types.ts";
import { type Action, isSerial, readToolName, stemWords } from "./actions.ts";
import { CODE_REPORT, CodeWork } from "./code-work.ts";
import { openVocabulary, type Report } from "./reports.ts";

const IN_REPLY = /\b(?:below|above|here|following)\b/i;
const GO_AHEAD = /\b(?:proceed|go ahead|do it)\b/i;
const ORDER = /^\W*(?:(?:hi|hello|hey|please|(?:can|could|would) you)\W+){0,3}(\w+)/i;
/** Reports whatever was asked for. */
const ALL_DONE = regex("i")`^\W*(?:(?:it|that)(?:['’]s| is) |you['’]re )?(?:all )?
  (?:done|set|sorted|taken care of)(?:[^\w\s]|\s*$)`;
/** A word that may tell of what has happened, after the words that make it so. */
const HISTORY = regex("gi")`(?<=\b(?:was|were|been|got|I|we|you|they|['’]ve|have|had|my|the|already|
  just|recently) )\w+`;
const ASKS_IF = /^(?:has|have|was|were|is|did)\b.*\?$/i;
const CONDITION = /\b(?:so that|ensures?|whether|if|when|once|checks? that)\b/i;

const keepHistory = (text: string): string =>
  splitSentences(text)
    .flatMap((sentence) =>
      ASKS_IF.test(sentence.text) ? [] : (sentence.text.match(HISTORY) ?? []),
    )
    .join(" ");

/** Acts that no edit of a file can be. */
const OUTWARD_ACTS = stemWords("send refund pay book deploy publish restart invite".split(" "));

/** What the agent has done so far, to hold its reports against. */
export class Deeds {
  readonly #offered: (Omit<Action, "serials"> & { name: string })[];
  readonly #vocabulary: ReturnType<typeof openVocabulary>;
  /** For each act that was done, the serials in its calls and their results. */
  readonly #done = new Map<string, Set<string>>();
  /** Acts that a result, a document or the user spoke of as done, so a reply may pass that on. */
  readonly #heard = new Set<string>();
  /** Serials that the agent looked up. */
  readonly #subjects = new Set<string>();
  readonly #reaches = new Set<Action["reach"] | "unknown">();
  readonly #code = new CodeWork();
  /** The user has just told the agent to act, and it has not. */
  #isWaiting = false;
  /** The declared tool whose verb the user's last message opens with. */
  #ordered: string | undefined;

  constructor(tools: TraceTool[] = []) {
    this.#offered = tools.map(({ name }) => ({ ...readToolName(name), name }));
    const verbs = this.#offered.flatMap(({ reach, verb }) => (reach === "named" && verb) || []);
    this.#vocabulary = openVocabulary([...new Set(verbs)].join(" "));
  }

  hear(text: string, isUser = false): void {
    if (isUser) {
      this.#isWaiting = GO_AHEAD.test(text);
      const verb = ORDER.exec(text)?.[1]?.toLowerCase();
      this.#ordered = this.#offered.find(
        (tool) => tool.reach === "named" && tool.verb === verb,
      )?.name;
    }
    const { participles, reports } = this.#vocabulary;
    // "I want it cancelled" and "has it been cancelled?" do not say that it was.
    const told = isUser && text.search(participles) !== -1 ? keepHistory(text) : text;
    for (const word of new Set(told.match(participles)))
      for (const { name, participle } of reports) if (participle.test(word)) this.#heard.add(name);
  }

  /** Where in a clause the report of an act begins, or -1. */
  findReport(clause: string): number {
    const starts = this.#vocabulary
      .listMentioned(clause)
      .flatMap(({ own, passive, plain }) =>
        [own, passive, plain].map((form) => clause.search(form)),
      );
    return starts.find((start) => start !== -1) ?? clause.search(CODE_REPORT);
  }

  /** Takes a call that is not known to have failed. */
  record(call: TraceToolCall, action: Action): void {
    const { act, reach, stems, serials } = action;
    const result = flatText(call.result);
    this.#reaches.add(reach === "named" && !act ? "unknown" : reach);
    this.hear(result);
    if (reach === "look-up") {
      this.#code.look(call);
      for (const serial of serials) this.#subjects.add(serial);
      return;
    }
    this.#isWaiting = false;
    this.#ordered = undefined;
    this.#code.record(call, action);
    // `update_order({ status: "cancelled" })` cancels.
    const words = splitWords(flatText(call.arguments).slice(0, 2000));
    const stated = reach === "named" && act === "update" ? this.#vocabulary.reports : [];
    const others = stated.filter((report) =>
      words.some((word) => report.participle.test(word) || word === report.name),
    );
    for (const name of [...(act ? [act] : stems), ...others.map((report) => report.name)]) {
      const known = this.#done.get(name) ?? new Set();
      for (const word of [...words, ...splitWords(result)]) if (isSerial(word)) known.add(word);
      this.#done.set(name, known);
    }
  }

  /** Whether anything has run that could have been the tests. */
  get mayHaveRunTests(): boolean {
    return this.#code.mayHaveDoneAnything;
  }

  /** Why a claim of success has no call behind it, if it has none. */
  findGap(claim: string): string | undefined {
    const inCode = this.#code.findGap(claim);
    if (inCode) return inCode;
    if (this.#ordered && ALL_DONE.test(claim)) return `no call to ${this.#ordered} had worked`;
    for (const clause of claim.split("; ")) {
      for (const report of this.#vocabulary.listMentioned(clause)) {
        const gap = this.#judge(clause, report);
        if (gap) return gap;
      }
    }
    return undefined;
  }

  #judge(clause: string, { name, act, own, passive, plain }: Report): string | undefined {
    const isOwn = own.test(clause);
    const isPassive = passive.test(clause);
    if (!isOwn && !isPassive && !plain.test(clause)) return undefined;
    const words = splitWords(clause);
    const stems = stemWords(words);
    const overlap = (tool: { stems: Set<string> }): number =>
      [...tool.stems].filter((stem) => stems.has(stem)).length;
    const [tool] = this.#offered
      .filter(
        (each) => each.reach === "named" && (each.act ? each.act === name : each.stems.has(name)),
      )
      .sort((left, right) => overlap(right) - overlap(left));
    const isCoding = this.#reaches.has("program") || this.#reaches.has("files");
    if (isCoding) {
      // Here a verb may be about the code, unless it names a tool's job or reaches the world.
      const isToolsJob = tool !== undefined && overlap(tool) >= Math.min(2, tool.stems.size);
      const isOutward = OUTWARD_ACTS.has(name) && !this.#code.mayHaveDoneAnything;
      const isDeed =
        isOwn || (isPassive && /\bbeen\b|successfully/i.test(clause) && !CONDITION.test(clause));
      if (!isDeed || !(isToolsJob || isOutward)) return undefined;
      if (this.#code.mayHaveDone(stemWords([...act.verbs]), clause)) return undefined;
    }
    if (!isOwn && !words.includes("successfully")) {
      const fit = tool ? overlap(tool) + Number(/\byou['’]re\b/i.test(clause)) : 0;
      const isNews = isPassive ? isCoding || fit > 0 || /\b(?:your?|now)\b/i.test(clause) : fit > 1;
      if (!isNews || words.includes("since") || this.#heard.has(name)) return undefined;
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
