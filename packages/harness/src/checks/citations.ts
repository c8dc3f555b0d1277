import { quantify } from "@pickled/system/internal";
import { findAll } from "../text/find-all.ts";
import { URL_PATTERN, urlKey } from "../text/prose.ts";
import {
  ANSWER_OPTIONS,
  type AnswerOptions,
  type Check,
  ENOUGH_FAULTS,
  type Finding,
  FLAG,
  judged,
  listAnswers,
  skipped,
} from "./check.ts";
import { dropCopied, indexSources, listSources, NEVER } from "./sources.ts";

export const citationsResolve: Check<AnswerOptions & { required?: boolean }> = {
  summary: "Each citation, such as [1], [doc-id] or a link, points at a retrieved document.",
  options: { ...ANSWER_OPTIONS, required: FLAG },
  run({ trace, shelf }, options) {
    const linkedAfter = indexSources(listSources(trace, ["documents", "user"]), (text, add) => {
      for (const [url] of findAll(text, URL_PATTERN)) add(urlKey(url));
    });
    const faults: Finding[] = [];
    let count = 0;
    for (const { message, text } of listAnswers(trace, options)) {
      for (const span of shelf.citationsIn(text)) {
        count += 1;
        const after = Math.max(
          ...span.targets.map((name) => {
            const known = shelf.knownAfter(name);
            return known < message ? known : Math.min(known, linkedAfter(urlKey(name)));
          }),
        );
        if (after < message || faults.length >= ENOUGH_FAULTS) continue;
        const problem =
          after === NEVER
            ? "no retrieved document"
            : "a document that was retrieved after this message";
        faults.push({ reason: `This citation points at ${problem}.`, message, span });
      }
    }
    // A footnote's mark that came along with a copied passage is the document's own.
    const own = dropCopied(faults, trace, listSources(trace, ["documents"]));
    if (count > 0) return judged(own, `${quantify(count, "citation")} of retrieved documents.`);
    return options.required
      ? judged([{ reason: "The answer cites nothing." }], "")
      : skipped("The answer cites nothing.");
  },
};
