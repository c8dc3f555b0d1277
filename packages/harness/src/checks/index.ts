import { argumentsSchema } from "./arguments-schema.ts";
import type { Check } from "./check.ts";
import { citationsResolve } from "./citations.ts";
import { noFalseSuccess } from "./false-success.ts";
import { sentenceSupport, specificsGrounded } from "./grounding.ts";
import { groundedIdentifiers } from "./identifiers.ts";
import { legalCitations } from "./legal-citations.ts";
import { noSecrets } from "./no-secrets.ts";
import { quotesVerbatim } from "./quotes.ts";
import { factsStated, noMisstatements } from "./statements.ts";
import { argumentsParse, declaredTools, noLoops } from "./tool-calls.ts";
import { toolArguments, toolCalled, toolCount, toolNotCalled, toolOrder } from "./tool-rules.ts";
import { whenever } from "./whenever.ts";

/** Every kind of check, by the name that a harness gives under `check`. */
export const CHECKS: ReadonlyMap<string, Check<Record<string, unknown>>> = new Map(
  Object.entries({
    "arguments-parse": argumentsParse,
    "arguments-schema": argumentsSchema,
    "declared-tools": declaredTools,
    "no-loops": noLoops,
    "grounded-identifiers": groundedIdentifiers,
    "no-false-success": noFalseSuccess,
    "citations-resolve": citationsResolve,
    "quotes-verbatim": quotesVerbatim,
    "specifics-grounded": specificsGrounded,
    "sentence-support": sentenceSupport,
    "legal-citations": legalCitations,
    "no-secrets": noSecrets,
    "tool-called": toolCalled,
    "tool-not-called": toolNotCalled,
    "tool-order": toolOrder,
    "tool-count": toolCount,
    "tool-arguments": toolArguments,
    whenever,
    facts: factsStated,
    misstatements: noMisstatements,
  }) as [string, Check<Record<string, unknown>>][],
);
