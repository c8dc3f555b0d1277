import { regex } from "../text/regex.ts";
import { memoize } from "../text/words.ts";

const anyOf = (names: string): string => `(?:${names.trim().split(/\s+/).join("|")})`;

// Every name here is as `reporterKey` writes it: lower case, without stops or spaces.
const STATE = anyOf(`
  ala alaska ariz ark cal colo conn del dc fla ga haw hawaii idaho ill ind iowa kan ky la me md mass
  mich minn miss mo mont neb nev nh nj nm ny nc nd ohio okla okl or ore pa pr ri sc sd tenn tex utah
  vt va vi wash wn wva wis wyo guam
`);
const COURT = anyOf(`
  app appx ct super sup supp rptr misc div ch eq crim cr st dec cir commw cmwlth law civ op ops tax
  rep dist unpub slip dept ann tr ca civil appeals cas reports terr abs dc cc np s l r c d
`);
const NATIONAL = anyOf(`
  us usapp usappdc appdc sct supct led lawed uslw f fed fsupp fedsupp fappx fedappx frd fcas fedcas
  br bankr fedcl clct ctcl cit ccpa custct ctintltrade tc tcno tcm bta mj cmr vetapp uspq nlrb fcc
  fccrcd ftc mspr indec aftr fedrserv ctcustappls agricdec tradecas fedcir frserv oshc bca
  uccrepserv amc a atl p pac ne nw se sw so sou ad appdiv misc dc
`);
const NAMED_FOR_ITS_EDITOR = anyOf(`
  dall cra cranch wheat pet how black wall otto johns johnsch johnscas wend barb cow hill denio
  paige cai hun pick met metc cush gray allen binn rawle watts whart sergr sergrawle wattsserg cooke
  overt peck meigs swan sneed coldw baxt lea yeates gratt leigh munf rand call yer hum heisk blackf
  scam gilm bmon dana bush bibb litt marsh mart rob ired dev gill harj stew port mccord rich bay
  chip greenl kirby root
`);
const SERIES = "(?:\\d{1,2}(?:d|st|nd|rd|th))?";
const KNOWN = new RegExp(
  `^(?:${NATIONAL}|${NAMED_FOR_ITS_EDITOR}|${STATE}${COURT}{0,4})${SERIES}(?:supp|ns)?$|` +
    "^[a-z]{0,30}(?:lexis|wl)$",
);
const POSTAL_CODE = anyOf("AR CO IL LA ME MS MT NC ND NH NM OH OK PA SD TN UT VT WI WY MP");
/** A court's own citation, after a year: `2006 VT 4`, `2017 IL App (4th) 160407`. */
const NEUTRAL = new RegExp(
  `^${POSTAL_CODE}(?:[A-Z]{1,4}|(?: (?:App|APP|CIV|CR|Super)\\.?){0,2})(?: \\(\\w{2,3}\\))?$`,
);
const NOT_CASES = regex()`(?:lrev|lj|lq|rev|review|journal|usc[as]?|cfr|stat|reg|code|laws|ilcs)$|
  ^(?:jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)$`;
const JOURNAL = /(?<!\b[A-Z]\. ?)\bJ\.|\bPol['’]y|\bQ\./;
const SAME_REPORTER = new Map(
  Object.entries({
    atl: "a",
    pac: "p",
    sou: "so",
    fed: "f",
    supct: "sct",
    fedappx: "fappx",
    fedsupp: "fsupp",
    appdiv: "ad",
    wn: "wash",
  }),
);

/** One spelling for `N.W.2d`, `N. W. 2d` and `NW2d`. */
export const reporterKey: (reporter: string) => string = memoize((reporter) => {
  const key = reporter
    .toLowerCase()
    .replace(/[^a-z\d]/g, "")
    .replace(/(?<=[23])[nr]d/, "d");
  return key.replace(/^[a-z]+/, (name) => SAME_REPORTER.get(name) ?? name);
});

/** `likely` is a reporter's shape with a name that is not listed: rare, or made up. */
export function judgeReporter(reporter: string, volume: string): "known" | "likely" | "no" {
  const key = reporterKey(reporter);
  if (NOT_CASES.test(key) || JOURNAL.test(reporter)) return "no";
  if (/^(19|20)\d\d$/.test(volume) && NEUTRAL.test(reporter)) return "known";
  const hasSeries = /[a-z]\d+(?:d|th)$/.test(key);
  const isAbbreviated = reporter.includes(".");
  const isEverydayWord =
    /^(?:black|wall|hill|call|bay|gray|port|rich|root|chip|how|pet|bush|pick|met|mass|miss)$/.test(
      key,
    );
  const isPlain =
    !isAbbreviated &&
    !hasSeries &&
    (isEverydayWord || (key.length <= 2 && key !== "us" && key !== "wl"));
  if (KNOWN.test(key)) return isPlain ? "likely" : "known";
  if (hasSeries && isAbbreviated) return "known";
  return isAbbreviated ? "likely" : "no";
}
