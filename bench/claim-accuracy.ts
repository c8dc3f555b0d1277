// Accuracy of both matchers on labelled answers. Usage: claim-accuracy FILE.jsonl…
// Each line is {kind, match, answer, asserted}.
import { readFileSync } from "node:fs";
import { type Match, type Matcher, scoreAnswer } from "../packages/scoring/src/index.ts";

interface Row {
  kind: string;
  match: Match;
  answer: string;
  asserted: boolean;
}

function isRight({ match, answer, asserted }: Row, matcher: Matcher): boolean {
  return (
    (scoreAnswer({ answer, facts: { fact: { match } }, matcher }).verdict === "YES") === asserted
  );
}

const files = process.argv.slice(2);
for (const file of files.length > 0 ? files : ["packages/scoring/test/fixtures/answers.jsonl"]) {
  const lines = readFileSync(file, "utf8").trim().split("\n");
  const rows = lines.map((line): Row => JSON.parse(line));
  const kinds = [...new Set(rows.map(({ kind }) => kind)), "all"];
  console.log(file);
  console.table(
    kinds.map((kind) => {
      const own = rows.filter((row) => kind === "all" || row.kind === kind);
      const right = (matcher: Matcher): number => own.filter((row) => isRight(row, matcher)).length;
      return { kind, answers: own.length, substring: right("substring"), claim: right("claim") };
    }),
  );
  for (const row of rows.filter((one) => !isRight(one, "claim"))) {
    console.log(
      `wrong (${row.kind}): ${JSON.stringify(row.match)} in ${JSON.stringify(row.answer)}`,
    );
  }
}
