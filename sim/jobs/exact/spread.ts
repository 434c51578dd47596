import { START, type StateGraph } from '../../game/graph/graph.ts';

/** A state's cell holds its probability, what rounding took from that, and the paths that lead there. */
const [MASS, LOST, PATHS, CELL] = [0, 1, 2, 3];

/** Where plays stand after some number of steps, on a graph in which each state has at most one move. */
export class Spread {
  /** No state outside these holds any play. States are numbered breadth first, so they are often close. */
  low = 0;
  high = 0;
  #cells: Float64Array;
  #spare: Float64Array;
  readonly #graph: StateGraph;

  constructor(graph: StateGraph) {
    this.#graph = graph;
    this.#cells = new Float64Array(CELL * graph.states);
    this.#spare = new Float64Array(CELL * graph.states);
  }

  massAt(state: number): number {
    return this.#cells[CELL * state + MASS]! + this.#cells[CELL * state + LOST]!;
  }

  /** A loop soon has more paths than a number can hold, so counting stops. */
  pathsAt(state: number): number {
    return Math.min(this.#cells[CELL * state + PATHS]!, Number.MAX_SAFE_INTEGER);
  }

  start(): this {
    this.#follow(START, 1, 1);
    return this;
  }

  /** Takes all the plays that another has in these states. */
  adopt(other: Spread, isAdopted: Uint8Array): void {
    [this.low, this.high] = [other.low, other.high];
    for (let at = CELL * this.low; at < CELL * this.high; at++)
      if (isAdopted[Math.floor(at / CELL)]) this.#cells[at] = other.#cells[at]!;
  }

  /** Plays that have ended drop out. */
  advance(): void {
    const { firstMove, states } = this.#graph;
    const [before, { low, high }] = [this.#cells, this];
    [this.#cells, this.#spare, this.low, this.high] = [this.#spare, before, states, 0];
    for (let state = low, at = CELL * low; state < high; state++, at += CELL) {
      if (before[at + PATHS] === 0 || firstMove[state] === firstMove[state + 1]) continue;
      const paths = Math.min(before[at + PATHS]!, Number.MAX_SAFE_INTEGER);
      this.#follow(firstMove[state]!, before[at + MASS]! + before[at + LOST]!, paths);
    }
    before.fill(0, CELL * low, CELL * high);
  }

  #follow(move: number, mass: number, paths: number): void {
    const { firstEdge, targets, probabilities, ways } = this.#graph;
    const cells = this.#cells;
    for (let edge = firstEdge[move]!, end = firstEdge[move + 1]!; edge < end; edge++) {
      const target = targets[edge]!;
      const at = CELL * target;
      const had = cells[at + MASS]!;
      const added = mass * probabilities[edge]!;
      const sum = had + added;
      cells[at + MASS] = sum;
      cells[at + LOST]! += Math.min(had, added) - (sum - Math.max(had, added));
      cells[at + PATHS]! += paths * ways[edge]!;
      if (target < this.low) this.low = target;
      if (target >= this.high) this.high = target + 1;
    }
  }
}
