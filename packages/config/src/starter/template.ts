import { dump } from "js-yaml";
import type { Product } from "../types.ts";
import type { StarterAgent } from "./choose-agent.ts";
import { FAIL_EXAMPLE, type FirstQuestion } from "./first-question.ts";

export interface StarterParts {
  schemaName: string;
  product: Product;
  agent: StarterAgent;
  question: FirstQuestion & { isInDocs: boolean };
  docsName: string | undefined;
}

const literal = (text: string): string => text.replace(/\$\{[A-Z_][A-Z0-9_]*\}/g, "$$$&");
const plain = (text: string): string => dump(literal(text), { lineWidth: -1 }).trimEnd();
const quoted = (text: string): string =>
  dump(literal(text), { lineWidth: -1, forceQuotes: true, quoteStyle: "double" }).trimEnd();

export function starterText({
  schemaName,
  product,
  agent,
  question,
  docsName,
}: StarterParts): string {
  const off = docsName === undefined ? "# " : "";
  const agentLines = [`provider: ${agent.provider}`, ...agent.settings]
    .map((line) => `    ${line}`)
    .join("\n");
  const otherAgent =
    agent.provider === "keyword"
      ? "\n  # claude: { provider: claude-code, model: claude-haiku-4-5 }"
      : "";
  const contexts = question.isInDocs
    ? "[memory, with_docs]"
    : "[memory] # add with_docs once your docs state the fact";
  return `# yaml-language-server: $schema=./${schemaName}
schemaVersion: 2

product:
  name: ${plain(product.name)}
  description: ${plain(product.description)}

# Phrases match as whole words, and not where an answer denies them.
matcher: claim

# What agents may read: a path, a url or a codebase glob.
${off}sources:
${off}  docs: { path: ./${docsName ?? "README.md"} }

# Who answers: claude-code, codex-cli, anthropic, openai, command, or keyword (plain search, no model).
agents:
  ${agent.id}:
${agentLines}${otherAgent}

# What an agent is given: memory (nothing), inject (a source's text), web or mcp (tools).
contexts:
  memory: { mode: memory${off ? "" : ", control: true"} }
  ${off}with_docs: { mode: inject, source: docs }

# What a right answer says. This one is a first guess: replace it with what matters to you.
facts:
  ${question.factId}:
    statement: ${plain(question.statement)}
    match:
      anyOf: [${question.phrases.map(quoted).join(", ")}]

# What a right answer never says. Name these in a question's \`rejects\`.
# misstatements:
#   old_name: { statement: Recommends the retired package., match: { anyOf: ["old-package"] } }

questions:
  - id: ${question.id}
    question: ${plain(question.question)}
    agents: [${agent.id}]
    contexts: ${contexts}
    expects: [${question.factId}]
    examples: # \`pickled test\` scores these for free
      pass: [${quoted(question.passExample)}]
      fail: [${quoted(FAIL_EXAMPLE)}]

# To fail CI below a score:
# thresholds: { questions: 80 }
`;
}
