// The parts of the peers that we call; these packages ship no types.
declare module 'phe' {
  const phe: { rankCardCodes(codes: number[]): number; ranks: { ONE_PAIR: number } };
  export default phe;
}

declare module 'pokersolver' {
  const pokersolver: { Hand: { solve(cards: string[]): { name: string } } };
  export default pokersolver;
}

declare module 'pathfinding' {
  interface Grid {
    clone(): Grid;
  }
  export interface Finder {
    findPath(fromX: number, fromY: number, toX: number, toY: number, grid: Grid): [number, number][];
  }
  const pathfinding: {
    Grid: new (walls: number[][]) => Grid;
    AStarFinder: new (options: { diagonalMovement: number; heuristic: unknown }) => Finder;
    DiagonalMovement: { OnlyWhenNoObstacles: number };
    Heuristic: { octile: unknown };
  };
  export default pathfinding;
}
