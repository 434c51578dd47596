export const sumOf = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0);

export const totalOf = <Item>(items: readonly Item[], of: (item: Item) => number): number =>
  items.reduce((sum, item) => sum + of(item), 0);
