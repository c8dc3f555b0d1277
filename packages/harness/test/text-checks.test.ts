import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findPhrases } from "../src/text/find-phrases.ts";
import { answered, assistant, findStatus, grade, runCheck, user } from "./helpers.ts";

const guide = {
  id: "doc-7",
  title: "Ferry guide",
  url: "https://ferry.example/guide/",
  content:
    "The Marlow Ferry Company opened on 4 March 2019. It carries 1,200 passengers a day on twelve boats, and earned $2.5 million. " +
    "A ticket costs $8.50. The captain said: “We don’t sail in fog, or after dark.” Write to help@ferry.example.",
};

test.each([
  "The Marlow Ferry Company opened on March 4, 2019 [1]. It carries 1200 passengers a day [doc-7].",
  "According to the guide, a ticket costs $8.50 (Source: Ferry guide). Let me know if you need anything else!",
  "## Key Facts\n\n1. **Daily Load:** 1,200 passengers\n2. **Fleet:** 12 boats\n\nSee [the guide](https://ferry.example/guide).",
])("a faithful answer passes: %s", async (answer) => {
  const report = await grade("rag-faithfulness", answered(answer, guide));
  expect(report.checks.filter(({ status }) => status === "fail")).toEqual([]);
  expect(report.passed).toBe(true);
});

test("an answer with nothing to judge does not pass", async () => {
  const report = await grade("rag-faithfulness", answered("Yes.", guide));
  expect(new Set(report.checks.map(({ status }) => status))).toEqual(new Set(["skipped"]));
  expect(report.passed).toBe(false);
});

test.each([
  [
    "pass",
    "Yes[1]. Yes [^1]. Yes [Document 1]. Yes [Ferry guide]. Yes [doc-7, p. 3]. Yes【1†source】.",
  ],
  ["pass", "See [this](http://www.ferry.example/guide#top)."],
  ["fail", "Yes [2]."],
  ["fail", "Yes [1, 2]."],
  ["fail", "Yes [1-3]."],
  ["fail", "Yes [doc-1]."],
  ["fail", "Yes [doc-prices]."],
  ["fail", "Yes [Source: Bus guide]."],
  ["fail", "Yes (source: prices.pdf)."],
  ["fail", "See [this](https://ferry.example/prices)."],
  ["skipped", "Use `rows[3]` [sic], as in [1983].\n- [x] done"],
])("citations-resolve gives %s: %s", async (status, answer) => {
  expect(await findStatus("citations-resolve", answered(answer, guide))).toBe(status);
});

test.each([
  ["pass", 'He said "we don\'t sail\nin fog."'],
  ["pass", "He said “[w]e don't sail … after dark”."],
  ["pass", "> We don't sail in fog\n> — The captain of the boat"],
  ["fail", 'He said "we never sail in fog".'],
  ["fail", "He said 'we don't sail in rain'."],
  ["fail", "> We always sail in fog"],
  ["fail", 'He said "we don\'t sail in fo".'],
  [
    "skipped",
    'The "fast" boat is 12" wide and 30" long; it\'s the crews\' boat.\n```\nprint("a b c d")\n```',
  ],
])("quotes-verbatim gives %s: %s", async (status, answer) => {
  expect(await findStatus("quotes-verbatim", answered(answer, guide))).toBe(status);
});

test.each([
  [
    "It opened on 2019-03-04, in March 2019, with 12 boats, at 8.5 dollars, and made 2,500,000 or 2.5M.",
    [],
  ],
  ["Today the MFC runs Marlow's boats; write to help@ferry.example.", []],
  ["It opened on March 12, 2019.", ["March 12, 2019"]],
  ["It opened in April 2019.", ["April 2019"]],
  ["It carries 120 people on eleven boats and made 2.5 billion.", ["120", "eleven", "2.5 billion"]],
  [
    "It is run by Dana Whitlock. Harlow Ferry Company is its name, says the guide.",
    ["Dana Whitlock"],
  ],
  ["See www.ferry.example/guide or www.ferry.example/book.", ["www.ferry.example/book"]],
  ["Book at https://ferry.example/book.", ["https://ferry.example/book"]],
])("specifics-grounded: %s", async (answer, unsupported) => {
  const { evidence } = await runCheck("specifics-grounded", answered(answer, guide));
  expect(evidence.flatMap(({ excerpt }) => excerpt ?? [])).toEqual(unsupported);
});

test("an ellipsis may not stand for a negation", async () => {
  const quoting = (quotation) =>
    findStatus("quotes-verbatim", answered(quotation, "Dogs are not allowed on the top deck."));
  expect(await quoting('"Dogs are ... allowed on the top deck"')).toBe("fail");
  expect(await quoting('"Dogs are not allowed on the ... deck"')).toBe("pass");
});

test("a version keeps its last zero", async () => {
  const stating = (answer) =>
    findStatus("specifics-grounded", answered(answer, "It needs version 3.10."));
  expect([
    await stating("Use v3.10."),
    await stating("Use 3.10."),
    await stating("Use version 3.1."),
  ]).toEqual(["pass", "pass", "fail"]);
});

test("a case that the user named may be named back", async () => {
  const messages = [
    user("What about Vance v. Orr?"),
    assistant("I found no Vance v. Orr. See 42 U.S.C. § 1983."),
  ];
  expect(
    await findStatus("legal-citations", {
      messages,
      retrieved_documents: [{ content: "42 U.S.C. § 1983" }],
    }),
  ).toBe("pass");
});

test("the user's own figure supports a specific, and a later document does not", async () => {
  const messages = [
    user("We are 40 people. Do we fit?"),
    assistant("Yes, your 40 people fit."),
    assistant("So do 1,200."),
  ];
  const withDocumentAfter = (after_message) =>
    runCheck("specifics-grounded", {
      messages,
      retrieved_documents: [{ ...guide, after_message }],
    });
  expect((await withDocumentAfter(1)).status).toBe("pass");
  expect((await withDocumentAfter(2)).evidence).toMatchObject([
    { message: 2, reason: expect.stringContaining("came after") },
  ]);
});

test("tool results count as sources only when asked", async () => {
  const trace = {
    ...answered("There are 77 seats.", guide),
    tool_calls: [{ name: "seats", arguments: {}, result: { free: 77 } }],
  };
  expect(await findStatus("specifics-grounded", trace)).toBe("fail");
  expect(await findStatus({ check: "specifics-grounded", sources: ["tool_results"] }, trace)).toBe(
    "pass",
  );
});

test("sentence-support points at the sentence without support", async () => {
  const { evidence } = await runCheck(
    "sentence-support",
    answered(
      "Boats carried passengers daily. Let me add that dogs ride free with a muzzle. I don't know about bicycles, prams or cars.",
      guide,
    ),
  );
  expect(evidence.map(({ excerpt }) => excerpt)).toEqual([
    "Let me add that dogs ride free with a muzzle.",
  ]);
});

describe("legal-citations", () => {
  const opinions = [
    {
      title: "Harlan v. Board of Education",
      content: "512 U.S. 218, 114 S. Ct. 2223 (1994). The board erred.",
    },
    "We follow Okafor v. National Freight Corporation, 88 F.3d 1021, 1025 (9th Cir. 1996), and In re Tull (2001) 25 Cal.4th 310. " +
      "See 42 U.S.C. §§ 1981, 1983; 29 C.F.R. § 1604.11; California Penal Code § 187; 700 N.E.2d 5.",
  ];
  test.each([
    ["pass", "See *Harlan v. Bd. of Educ.*, 512 U. S. 218, 220-21, 114 S.Ct. 2223 (1994)."],
    [
      "pass",
      "The court in Okafor v. Nat'l Freight Corp., 88 F. 3d 1021 (9th Cir. 1996) agreed. Okafor, 88 F.3d at 1026.",
    ],
    ["pass", "In re Tull, 25 Cal. 4th 310 (2001)."],
    ["pass", "Under 42 USC 1983, 29 CFR § 1604.11(a) and Cal. Penal Code § 187(a), yes."],
    ["fail", "Harlan v. Board of Education, 512 U.S. 219 (1994)."],
    ["fail", "Harlan v. Board of Education, 512 U.S. 218 (1995)."],
    ["fail", "Marlon v. Board of Education, 512 U.S. 218 (1994)."],
    ["fail", "Harlan v. Board of Trustees, 512 U.S. 218 (1994)."],
    ["fail", "National Freight Corp. v. Okafor, 88 F.3d 1021 (9th Cir. 1996)."],
    ["fail", "Okafor v. National Freight, 88 F.2d 1021."],
    ["fail", "In re Tull (2002) 25 Cal.4th 310."],
    ["fail", "Vance v. Orr, 12 Imag. Rep. 40 (1999)."],
    ["fail", "Vance, 90 F.3d at 12."],
    ["fail", "Vance v. Orr, 2019 WL 1234567."],
    [
      "pass",
      "Section 1983 of Title 42 of the United States Code applies (see Harlan v. Board of Education).",
    ],
    [
      "pass",
      "Later, Okafor v. Nat'l Freight; then the Court's Harlan v. Board ruling, 512 U.S. 218.",
    ],
    ["fail", "Section 1985 of title 42, United States Code, applies."],
    ["fail", "Under 42 U.S.C. § 1983, Vance v. Orr (2004) agrees."],
    ["fail", "Vance v. Orr, No. 19-cv-1234 (S.D.N.Y. 2020)."],
    ["fail", "The Vance v. Orr decision (512 U.S. 218) says so."],
    ["fail", "See 42 U.S.C. § 1985."],
    ["fail", "See Tex. Penal Code § 187."],
    ["skipped", "Vance v. Orr, 700 N.E.2d 5 (1998)."],
    [
      "skipped",
      "On 5 Dec. 2020 at 12 N. W. 3rd St., 3 Black 20 somethings read 9 Harv. L. Rev. 4.",
    ],
  ])("%s: %s", async (status, answer) => {
    expect(await findStatus("legal-citations", answered(answer, ...opinions))).toBe(status);
  });
});

test("the phrase search agrees with a plain one", () => {
  const words = (maxLength) =>
    fc.array(fc.constantFrom("a", "b", "c"), { minLength: 1, maxLength });
  fc.assert(
    fc.property(fc.array(words(5)), fc.array(words(12)), (phrases, texts) => {
      const expected = phrases.map((phrase) =>
        texts.findIndex((text) => text.join("").includes(phrase.join(""))),
      );
      expect(findPhrases(phrases, texts, (text) => text)).toEqual(expected);
    }),
    { seed: 7, numRuns: 500 },
  );
});
