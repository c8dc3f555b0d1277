import {
  BAD_THING_WORDS,
  type Denial,
  OLDER_WORDS,
  RETIRED_WORDS,
  VERSION,
  WORD,
} from "../vocabulary.ts";
import type { Cue } from "./cue.ts";

/** What a label says of the list, code or column under it. */
export type Stance = Denial | "endorsed";

const KIND = `(?:way|approach|api|syntax|code|style|usage|example|version|name|config|configuration|
  method|option|flag|pattern|form|format|command|feature|behaviou?r|import|setting|key|value|one|
  practice|platform|endpoint|package|call)s?_`;
/** A label ends soon after its cue, so "Before you start" is none. */
const END = `(?:${KIND}|v?[0-9][^_]*_)*(?:[,:.!—]|$|in_${VERSION}|since_|as_of_)`;

/** Words that open a heading, a comment or a lead-in, and speak for what is under it. */
export const LABELS: Cue<Stance>[] = [
  {
    stance: "endorsed",
    pattern: `(?:the_)?«after|new|now|good|correct|right|better|best|do_this|do|instead|recommended|
      preferred|
      current|fix|fixed|solution|replacement|supported|ok|modern|reality|fact|use_instead|use|to»_
      ${END}`,
    example: "```js\n// Bad\nboot()\n// {}\nX\n```",
  },
  {
    stance: "old-way",
    pattern: `(?:the_)?«${OLDER_WORDS}|${RETIRED_WORDS}|before|previously|formerly|was|removed|
      dropped»_${END}`,
    example: "{}:\n\n- X",
  },
  {
    stance: "old-way",
    pattern: `«before|prior_to»_${VERSION}${END}`,
    example: "{} Acme 2:\n\n- X",
  },
  {
    stance: "old-way",
    pattern: `«no_longer»_${WORD}${END}`,
    example: "{} read:\n\n- X",
  },
  {
    stance: "old-way",
    pattern: `(?:${WORD})?v?[0-9][^_]*_(?:and|or)_«earlier|older|below»_${END}`,
    example: "v2 and {}:\n\n- X",
  },
  {
    stance: "denied",
    pattern: `(?:what_)?(?:is_|currently_)?not_(?:yet_|currently_)?«supported|available|included|
      recommended|
      allowed|implemented|needed|required|working»_${END}`,
    example: "Not {}:\n\n- X",
  },
  {
    stance: "denied",
    pattern: `(?:what_)?«does_not_work|will_not_work|fails|typeerror|referenceerror|syntaxerror|
      non-goals|
      out_of_scope»_${END}`,
    example: "{}:\n\n- X",
  },
  {
    stance: "warned-against",
    pattern: `(?:${WORD}){1,2}«to_avoid|not_to_do|not_to_use»_${END}`,
    example: "What {}:\n\n- X",
  },
  {
    stance: "warned-against",
    pattern: `(?:the_)?«wrong|incorrect|bad|invalid|unsupported|discouraged|insecure|unsafe|
      dangerous|broken|
      forbidden|don'ts»_${END}`,
    example: "{}:\n\n- X",
  },
  {
    stance: "warned-against",
    pattern: `«avoid|never|do_not|not|instead_of»_(?:(?:do|use|write)_)?(?:this_|these_)?${END}`,
    example: "{} this:\n\n- X",
  },
  {
    stance: "warned-against",
    pattern: `(?:(?:common|frequent|typical|some|a|known)_)*«${BAD_THING_WORDS}|mistakes|myths|
      misconceptions|anti-patterns|antipatterns|pitfalls»_${END}`,
    example: "Common {}:\n\n- X",
  },
];
