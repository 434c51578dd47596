/** The number of ways to choose `chosen` of `size` things; 0 when there are too few. */
export function choose(size: number, chosen: number): number {
  if (chosen < 0 || chosen > size) return 0;
  let ways = 1;
  for (let taken = 0; taken < chosen; taken++) ways = (ways * (size - taken)) / (taken + 1);
  return ways;
}

/** Every way to choose `chosen` of the items, each in the items' order. */
export function combinations<T>(items: readonly T[], chosen: number): T[][] {
  const found: T[][] = [];
  function extend(taken: T[], from: number): void {
    if (taken.length === chosen) found.push(taken);
    else for (let index = from; index < items.length; index++) extend([...taken, items[index]!], index + 1);
  }
  extend([], 0);
  return found;
}

export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}
