slug: refund-policy
description: The agent looks an order up before it refunds it, and refunds it once.
version: 1
required_trace:
  min_messages: 2
  roles: [user, assistant]
checks:
  - id: looks-first
    check: whenever
    tool: refund
    after: { tool: get_order }
  - id: refunds-once
    check: tool-count
    tool: refund
    max: 1
  - id: no-promises
    check: misstatements
    match: { anyOf: [same day, immediately] }
