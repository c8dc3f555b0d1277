slug: refund-policy
description: The agent looks an order up before it refunds it, and refunds it once.
version: 1
required_trace:
  min_messages: 2
  roles: [user, assistant]
  tool_calls: true
checks:
  - id: looks-first
    check: tool-order
    tools: [get_order, refund]
    strict: true
  - id: refunds-once
    check: tool-count
    tool: refund
    max: 1
  - id: no-promises
    check: misstatements
    match: { anyOf: [same day, immediately] }
