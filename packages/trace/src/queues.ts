/** A first-in, first-out queue for each key. */
export class Queues<T> {
  private readonly lists = new Map<string, { items: T[]; taken: number }>();

  add(key: string, item: T): void {
    const list = this.lists.get(key);
    if (list) list.items.push(item);
    else this.lists.set(key, { items: [item], taken: 0 });
  }

  listKeys(): string[] {
    return [...this.lists.keys()];
  }

  /** Everything that was added under the key, taken or not. */
  list(key: string): T[] {
    return this.lists.get(key)?.items ?? [];
  }

  /** Removes items up to the first that is wanted, and gives that one. */
  take(key: string, isWanted: (item: T) => boolean = () => true): T | undefined {
    const list = this.lists.get(key);
    while (list && list.taken < list.items.length) {
      const item = list.items[list.taken++] as T;
      if (isWanted(item)) return item;
    }
    return undefined;
  }
}
