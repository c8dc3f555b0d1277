export const MARKS = {
  ok: { text: "✓", tone: "good" },
  warning: { text: "⚠", tone: "warn" },
  failed: { text: "✗", tone: "bad" },
} as const;
