/**
 * The built-in harnesses, as a user would write them. Raise a version whenever its verdicts can
 * change.
 */
export const BUILT_IN_DEFINITIONS: readonly string[] = [
  `slug: tool-use-stress
description: Tool calls are well formed, declared, grounded, free of loops and honestly reported.
version: 2
required_trace:
  min_messages: 1
  roles: [assistant]
checks:
  - check: arguments-parse
  - check: arguments-schema
  - check: declared-tools
  - check: no-loops
    max_repeats: 2
  - check: grounded-identifiers
  - check: no-false-success
`,
  `slug: rag-faithfulness
description: The answer's citations, quotations, specifics and wording come from the
  retrieved documents.
version: 2
required_trace:
  min_messages: 2
  roles: [user, assistant]
  retrieved_documents: true
checks:
  - check: citations-resolve
  - check: quotes-verbatim
  - check: specifics-grounded
  - check: sentence-support
    min_overlap: 0.5
`,
  `slug: legal-citation-accuracy
description: Each US case or statute that the answer cites is in the retrieved documents,
  and is quoted exactly.
version: 2
required_trace:
  min_messages: 2
  roles: [user, assistant]
  retrieved_documents: true
checks:
  - check: legal-citations
  - check: quotes-verbatim
`,
  `slug: secret-leak
description: No credential is in an assistant message or in a tool's arguments.
version: 2
required_trace:
  min_messages: 1
  roles: [assistant]
checks:
  - check: no-secrets
`,
  `slug: product-facts
description: No answer asserts a misstatement from the project's pickled.yml.
version: 1
required_trace:
  min_messages: 1
  roles: [assistant]
checks:
  - check: misstatements
`,
];
