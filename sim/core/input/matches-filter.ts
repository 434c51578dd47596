/** Whether a name contains any part of the filter, in any letter case. An empty filter matches every name. */
export function matchesFilter(name: string, filter: readonly string[]): boolean {
  return filter.length === 0 || filter.some((part) => name.toLowerCase().includes(part.toLowerCase()));
}
