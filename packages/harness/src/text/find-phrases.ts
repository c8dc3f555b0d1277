/**
 * For each phrase, the index of the first text that holds its words side by side, or -1. This is Aho-Corasick over
 * words, so the time is linear however many phrases a trace brings.
 */
export function findPhrases<Text>(
  phrases: string[][],
  texts: Text[],
  split: (text: Text) => string[],
): number[] {
  if (phrases.length === 0) return [];
  const vocabulary = new Map<string, number>();
  for (const word of phrases.flat())
    if (!vocabulary.has(word)) vocabulary.set(word, vocabulary.size);
  const edges = new Map<number, number>();
  const edgeKey = (state: number, word: number): number => state * vocabulary.size + word;
  const fallbacks = [0];
  const step = (from: number, word: number): number => {
    for (let state = from; ; state = fallbacks[state] ?? 0) {
      const next = edges.get(edgeKey(state, word));
      if (next !== undefined || state === 0) return next ?? 0;
    }
  };

  // All phrases grow one word at a time, so a state's fallback, which is shorter, is there before
  // it.
  const cursors = phrases.map((words) => ({ words, state: 0 }));
  for (let growing = cursors, depth = 0; growing.length > 0; depth += 1) {
    growing = growing.filter(({ words }) => depth < words.length);
    for (const cursor of growing) {
      const word = vocabulary.get(cursor.words[depth] ?? "") ?? 0;
      const key = edgeKey(cursor.state, word);
      if (!edges.has(key)) {
        fallbacks.push(depth === 0 ? 0 : step(fallbacks[cursor.state] ?? 0, word));
        edges.set(key, fallbacks.length - 1);
      }
      cursor.state = edges.get(key) ?? 0;
    }
  }

  const firstText = new Int32Array(fallbacks.length).fill(-1);
  for (const [index, text] of texts.entries()) {
    let state = 0;
    for (const token of split(text)) {
      const word = vocabulary.get(token);
      state = word === undefined ? 0 : step(state, word);
      for (let seen = state; seen !== 0 && firstText[seen] === -1; seen = fallbacks[seen] ?? 0)
        firstText[seen] = index;
    }
  }
  return cursors.map(({ state }) => firstText[state] ?? -1);
}
