/** The index of the last item whose key is at most `limit`, or -1. The keys must be in order. */
export function findLastUpTo<Key extends string>(
  items: readonly Record<Key, number>[],
  key: Key,
  limit: number,
): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((items[middle]?.[key] ?? 0) <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}
