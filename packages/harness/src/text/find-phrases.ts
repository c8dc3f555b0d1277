/**
 * For each phrase, the index of the first text that holds its words side by side, or -1. This is
 * Aho-Corasick over words, so the time is linear however many phrases a trace brings.
 */
export function findPhrases<Text>(
  phrases: string[][],
  texts: Text[],
  split: (text: Text) => string[],
): number[] {
  if (phrases.length === 0 || texts.length === 0) return phrases.map(() => -1);
  const vocabulary = new Map<string, number>();
  // Most states have one way on, which is kept apart from the map of the others.
  const size = phrases.reduce((sum, words) => sum + words.length, 1);
  const [onlyWord, onlyNext] = [new Array<number>(size).fill(0), new Array<number>(size).fill(0)];
  const branches = new Map<number, Map<number, number>>();
  const follow = (state: number, word: number): number | undefined =>
    onlyWord[state] === word ? onlyNext[state] : branches.get(state)?.get(word);
  const fallbacks = [0];
  const step = (from: number, word: number): number => {
    for (let state = from; ; state = fallbacks[state] ?? 0) {
      const next = follow(state, word);
      if (next !== undefined || state === 0) return next ?? 0;
    }
  };
  const extend = (state: number, word: number): number => {
    const next = fallbacks.push(state === 0 ? 0 : step(fallbacks[state] ?? 0, word)) - 1;
    if (onlyWord[state] === 0) {
      onlyWord[state] = word;
      onlyNext[state] = next;
    } else branches.set(state, (branches.get(state) ?? new Map()).set(word, next));
    return next;
  };

  // All phrases grow one word at a time, so a state's fallback, which is shorter, is there before
  // it.
  const cursors = phrases.map((words) => ({ words, state: 0 }));
  for (let growing = cursors, depth = 0; growing.length > 0; depth += 1) {
    growing = growing.filter(({ words }) => depth < words.length);
    for (const cursor of growing) {
      const token = cursor.words[depth] ?? "";
      const word = vocabulary.get(token) ?? vocabulary.set(token, vocabulary.size + 1).size;
      cursor.state = follow(cursor.state, word) ?? extend(cursor.state, word);
    }
  }

  const firstText = new Array<number>(fallbacks.length).fill(-1);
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
