import { unknownName } from './unknown-name.ts';

/** Whether a name contains any part of the filter, in any letter case. An empty filter matches every name. */
export function matchesFilter(name: string, filter: readonly string[]): boolean {
  return filter.length === 0 || filter.some((part) => name.toLowerCase().includes(part.toLowerCase()));
}

/** The names that a filter picks. A part of it that matches nothing is refused: that check could never fail. */
export function selectNames(noun: string, names: readonly string[], filter: readonly string[]): string[] {
  const unmatched = filter.find((part) => !names.some((name) => matchesFilter(name, [part])));
  if (unmatched !== undefined) throw unknownName(noun, unmatched, names);
  return names.filter((name) => matchesFilter(name, filter));
}
