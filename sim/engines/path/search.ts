export const ALGORITHMS = ['astar', 'jps', 'flow'] as const;
export const SEARCH_STATUSES = ['found', 'unreachable', 'capped', 'blocked'] as const;

export type Algorithm = (typeof ALGORITHMS)[number];
/** `blocked` means that the start or the goal is in a wall. */
export type SearchStatus = (typeof SEARCH_STATUSES)[number];

/** More iterations than any map has cells. */
export const NO_CAP = 2 ** 30 - 1;

/** What the three searches have in common. Each leaves its answer in these fields until it runs again. */
export interface Search {
  iterations: number;
  /** Cells in the path, both ends included. */
  length: number;
  diagonals: number;
  /** The path, end first. It may hold older spots beyond `length`, and is to be asked for anew after any other search. */
  readonly spots: ArrayLike<number>;
  /** The start is a floor cell, and so is the goal unless `partial` is set. */
  run(start: number, goal: number, cap: number, partial: boolean): SearchStatus;
}
