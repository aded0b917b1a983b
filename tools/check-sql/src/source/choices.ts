/** Picks one of several options. Within one run, the same key gets the same answer. */
export type Choose = <Option>(key: unknown, options: readonly Option[]) => Option;

/** Runs `work` once for each combination of the choices that it makes. */
export function* everyChoice<Result>(work: (choose: Choose) => Result): Generator<Result> {
  const pending: number[][] = [[]];
  for (const given of pending) {
    const made = new Map<unknown, number>();
    yield work((key, options) => {
      if (!made.has(key)) {
        if (made.size >= given.length)
          for (let other = 1; other < options.length; other++) pending.push([...made.values(), other]);
        made.set(key, given[made.size] ?? 0);
      }
      return options[made.get(key)!]!;
    });
  }
}
