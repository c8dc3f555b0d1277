# yaml-language-server: $schema=../../packages/config/schema.json
schemaVersion: 2

product:
  name: tiny-retry
  description: Retries a failing async function, with exponential backoff

sources:
  guide: { path: ./docs/guide.md }

agents:
  search: { provider: keyword } # plain search: no model, no key
  claude: { provider: claude-code, model: claude-haiku-4-5 }
  codex: { provider: codex-cli, model: gpt-6.3-astra }
  anthropic: { provider: anthropic, model: claude-haiku-4-5 }
  openai: { provider: openai, model: gpt-5.5 }

contexts:
  # A control is there to be compared with: it stays out of the score and the fixes.
  memory: { mode: memory, control: true } # for real models: plain search remembers nothing
  agents_md: { mode: project, instructions: ./ship/AGENTS.md, control: true } # what ships today
  docs: { mode: inject, source: guide }
  skill: { mode: project, skills: [./ship/skills/tiny-retry] }
  mcp: { mode: mcp, source: guide }

facts:
  import:
    statement: retry is a named export.
    match: { allOf: ["import { retry }"] }
  attempts:
    statement: The attempts option limits the tries.
    match: { allOf: ["attempts"] }
  default_tries:
    statement: A call is tried three times by default.
    match: { anyOf: ["3 times", "three times", "3 by default", "3 attempts", "three attempts"] }
  first_delay:
    statement: delayMs sets the first wait.
    match: { allOf: ["delayMs"] }
  max_delay:
    statement: maxDelayMs caps the wait.
    match: { allOf: ["maxDelayMs"] }
  should_retry:
    statement: shouldRetry marks an error as permanent.
    match: { allOf: ["shouldRetry"] }
  retry_error:
    statement: A RetryError is thrown after the last failure.
    match: { allOf: ["RetryError"] }
  on_retry:
    statement: onRetry is called before each wait.
    match: { allOf: ["onRetry"] }
  signal:
    statement: The signal option cancels the wait.
    match: { anyOf: ["signal", "AbortSignal"] }

misstatements:
  old_option:
    statement: Uses the retries option, which version 2 removed.
    match: { anyOf: ["retries:"] }
    instead: attempts

questions:
  - id: wrap
    question: How do I wrap an async call?
    agents: &askers [search] # add claude, codex, anthropic or openai to ask real models
    contexts: &contexts [agents_md, docs] # add memory, skill or mcp to compare them
    expects: [import]
    examples:
      pass: ['Write `import { retry } from "tiny-retry"`, then `await retry(() => load())`.']
      fail: ['Write `import retry from "tiny-retry"`.']

  - id: more-tries
    question: How do I get more tries on a flaky network?
    agents: *askers
    contexts: *contexts
    expects: [attempts]
    rejects: [old_option]
    examples:
      pass: ["Pass `{ attempts: 10 }`. Don't use `{ retries: 10 }`, which is gone."]
      fail: ["Pass `{ retries: 10 }`."]

  - id: default-tries
    question: How many times is a call tried?
    agents: *askers
    contexts: *contexts
    expects: [default_tries]

  - id: first-wait
    question: How do I change the first wait?
    agents: *askers
    contexts: *contexts
    expects: [first_delay]

  - id: cap-wait
    question: How do I cap the backoff?
    agents: *askers
    contexts: *contexts
    expects: [max_delay]

  - id: permanent
    question: How do I give up at once on a 404?
    agents: *askers
    contexts: *contexts
    expects: [should_retry]

  - id: all-failed
    question: What is thrown when everything fails?
    agents: *askers
    contexts: *contexts
    expects: [retry_error]

  - id: logging
    question: Where do I log each error?
    agents: *askers
    contexts: *contexts
    expects: [on_retry]

  - id: cancel
    question: How do I cancel during a wait?
    agents: *askers
    contexts: *contexts
    expects: [signal]

builds:
  - id: survive-outage
    goal: Use tiny-retry in src/forecast.js so that loadForecast tries four times before it gives up.
    agents: [claude, codex]
    contexts: *contexts
    requires: [import, attempts]
    workspace:
      path: ./fixtures/weather
      setup:
        # Packs the library as it is now and installs that, so nothing needs to be published first.
        - npm install --offline "./$(npm pack --silent "$PICKLED_PROJECT_DIR")"
    verifier:
      failToPass: [{ name: rides out an outage, run: node --test test/outage.test.js }]
      passToPass: [{ name: still loads, run: node --test test/forecast.test.js }]
    referenceSolution: { patch: ./fixtures/weather.patch }
