import { BAD_THING_WORDS, BAD_WORDS, WORD } from "../vocabulary.ts";
import {
  type CueSite,
  type LeadingCue,
  NEGATIVE,
  notNegated,
  notOfALoss,
  notSupposed,
} from "./cue.ts";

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

const blames = (site: CueSite): boolean =>
  notNegated(site) && notOfALoss(site) && !NEGATIVE.test(site.gap);

/** "Omit X to get the default" describes X. */
const advisesLeavingOut = ({ lead, after }: CueSite): boolean =>
  /(?:^|, |\b(?:can|should|would|just|please|and|so|safely) )$/.test(lead) &&
  !/^(?:to|if|when) /.test(after);

/** Advice against a thing, with no negation in it. */
export const WARNINGS: LeadingCue[] = [
  {
    stance: "warned-against",
    scope: "clause",
    pattern: `«avoid|steer_clear|stay_away|refrain|resist|beware|discourage|discourages|forbids|
      prohibits|disallows»_`,
    example: "We {} any X.",
    when: advisesAgainst,
  },
  {
    stance: "warned-against",
    scope: "clause",
    pattern: `«against»_(?<=(?:advise|recommend|warn|caution)[sd]?_against_)`,
    example: "We advise {} X.",
    when: advisesAgainst,
  },
  {
    stance: "warned-against",
    scope: "clause",
    pattern: `«avoiding»_(?=(?:the_)?$)`,
    example: "Try {} X.",
    when: advisesAgainst,
  },
  {
    stance: "warned-against",
    scope: "clause",
    pattern: `«stop|quit»_(?=[a-z]+ing_)`,
    example: "Please {} using X.",
    when: advisesAgainst,
  },
  {
    stance: "warned-against",
    scope: "noun",
    pattern: `«skip|ignore|forget_about|forget|disregard|ditch|omit|leave_out|get_rid_of»_(?!to_)`,
    example: "You can {} X.",
    when: advisesLeavingOut,
  },
  {
    stance: "warned-against",
    scope: "report",
    pattern: `«${BAD_THING_WORDS}»_(?:to_|(?:${WORD}){0,4}(?:is|are|that)_)`,
    example: "A common {} is calling X.",
    when: blames,
  },
  {
    stance: "warned-against",
    scope: "report",
    pattern: `«${BAD_WORDS}|tempting|tempted|temptation»_to_`,
    example: "It is {} to call X.",
    when: blames,
  },
  {
    stance: "warned-against",
    scope: "report",
    pattern: `«mistakenly|wrongly|incorrectly|erroneously|falsely»_`,
    example: "People {} call X.",
    when: blames,
  },
  {
    stance: "displaced",
    scope: "report",
    pattern: `«issue|problem|error»_(?:[^_]+_){0,8}(?:that|because)_(?:[^_]+_){0,3}
      (?:using|calling|passing|used|uses)_`,
    example: "The {} is that you are using X instead of a list.",
    when: ({ after }) => /^(?:[a-z]+ )?(?:instead of|rather than) /.test(after),
  },
];
