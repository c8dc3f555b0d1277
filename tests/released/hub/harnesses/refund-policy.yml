slug: refund-policy
description: The agent looks an order up before it answers.
version: 1
required_trace: { min_messages: 2, roles: [user, assistant] }
checks:
  - { check: tool-called, tool: find_order }
