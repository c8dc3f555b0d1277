import fc from "fast-check";
import { findHarness, loadCatalog, parseHarness, runHarness, toTrace } from "../src/index.ts";

export const user = (content) => ({ role: "user", content });
export const assistant = (content) => ({ role: "assistant", content });
export const jsonLines = (...records) => records.map((record) => JSON.stringify(record)).join("\n");

export async function builtIn(slug) {
  return findHarness({ catalog: await loadCatalog(), slug });
}

export async function grade(slug, value, statements?) {
  return runHarness({ harness: await builtIn(slug), trace: toTrace({ value }), statements });
}

/** Runs one check through a harness that holds only it. */
export async function runCheck(check, value, statements?) {
  const checks = [typeof check === "string" ? { check } : check];
  const harness = await parseHarness({
    text: JSON.stringify({ slug: "one", description: "One check.", version: 1, checks }),
  });
  const report = await runHarness({ harness, trace: toTrace({ value }), statements });
  return report.checks[0];
}

export const findStatus = async (check, value, statements?) =>
  (await runCheck(check, value, statements)).status;

/** A trace from its events in order: messages, and calls as `[name, arguments, result]`. */
export function story(...events) {
  const trace = { messages: [], tool_calls: [] };
  for (const event of events) {
    if (!Array.isArray(event)) trace.messages.push(event);
    else {
      const [name, input, result] = event;
      trace.tool_calls.push({
        name,
        arguments: input,
        result,
        after_message: trace.messages.length - 1,
      });
    }
  }
  return trace;
}

export function answered(answer, ...documents) {
  return {
    messages: [user("What do the documents say?"), assistant(answer)],
    retrieved_documents: documents.map((document) =>
      typeof document === "string" ? { content: document } : document,
    ),
  };
}

/** Random-looking text, so that no file in the repository holds anything shaped like a credential. */
export function noise(length, alphabet = "aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0") {
  return Array.from(
    { length },
    (_, index) => alphabet[(index * index + 7 * index + length) % alphabet.length],
  ).join("");
}

const FRAGMENTS =
  `HAT084 EC2 OAuth2 4OG6T3 iOS17 Ünïcode 東京 McDonald's x86_64 v1.2.3 3.10 1,200 $5M 50% May 15th
  2024-05-15T10:00:00Z 03/04/2024 twenty-one million [7] [doc-2] "never said so" … not https://a.example/b?c=1
  a@b.example The ferry Leeds ** \` ( ) . , :`.split(/\s+/);

/** Codes, figures, names and marks, side by side or run together. */
export const awkwardText = fc
  .array(fc.tuple(fc.constantFrom(...FRAGMENTS), fc.constantFrom(" ", " ", " ", "", "-", "\n")), {
    minLength: 1,
    maxLength: 25,
    size: "max",
  })
  .map((parts) => parts.flat().join(""));
