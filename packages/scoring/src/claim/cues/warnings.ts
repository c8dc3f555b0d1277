import { BAD, BAD_THING, WORD } from "../vocabulary.ts";
import { rule } from "../words.ts";
import { type Cue, type CueSite, NEGATIVE, notNegated, notOfALoss, notSupposed } from "./cue.ts";

/** "To avoid X, …" and "avoid trouble with X" name a goal and a means, and warn against neither. */
function advisesAgainst(site: CueSite): boolean {
  const { lead, gap } = site;
  if (!notNegated(site) || /\bby \S+ing |^(?!\S+ing |from |of ).*\b(?:with|using|via) /.test(gap))
    return false;
  if (!/\bto $/.test(lead)) return true;
  return (
    /\b(?:try|best|better|want|need|sure|have|ought|advised?|you|is) to $/.test(lead) &&
    notSupposed(site)
  );
}

/** Advice against a thing, with no negation in it. */
export const WARNINGS: Cue[] = [
  {
    pattern: rule`(?:avoid|avoiding(?=_(?:the_)?$)|(?:steer|stay|keep)_(?:well_)?(?:clear|away)|refrain|resist|beware|
      (?:advises?|recommends?|warns?|cautions?|advised)_against|discourages?|forbids?|prohibits?|disallows?|
      (?:stop|quit)(?=_(?:using|[a-z]+ing)_))_`,
    denial: "warned-against",
    scope: "clause",
    when: advisesAgainst,
  },
  {
    pattern: rule`(?:skip|ignore|forget_about|forget|disregard|ditch|omit|leave_out|get_rid_of)_(?!to_)`,
    denial: "warned-against",
    scope: "noun",
    // "Omit X to get the default" describes X.
    when: ({ lead, after }) =>
      /(?:^|, |\b(?:can|should|would|just|please|and|so|safely) )$/.test(lead) &&
      !/^(?:to|if|when) /.test(after),
  },
  {
    pattern: rule`${BAD_THING}(?:${WORD}){0,4}(?:is|are|that)_|(?!vulnerable|unavailable)(?:${BAD}|${BAD_THING})to_|
      tempt(?:ing|ed|ation)_|(?:mistakenly|wrongly|incorrectly|erroneously|falsely)_`,
    denial: "warned-against",
    scope: "report",
    when: (site) => notNegated(site) && notOfALoss(site) && !NEGATIVE.test(site.gap),
  },
];
