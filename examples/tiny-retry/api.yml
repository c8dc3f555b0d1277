# yaml-language-server: $schema=../../packages/config/schema.json
# A suite with no facts: the code in docs and answers is held to the library's own types.
schemaVersion: 2

product:
  name: tiny-retry
  description: Retries a failing async function, with exponential backoff

api:
  packages: ["."]
  prelude: import { retry } from "tiny-retry";

sources:
  docs: { codebase: docs }
agents:
  search: { provider: keyword }
contexts:
  docs: { mode: inject, source: docs }
defaults: { agents: [search], contexts: [docs] }

questions:
  - How do I wrap an async call?
  - How do I poll a slow job?
