// A shape can pass between the centres of cells and cover none. The searches and the arena know only whole cells, so
// one cell beside it becomes a wall. Afterwards no shape lies on a step between two floor cells, nor inside the square
// between the centres of four, where diagonal steps and wide bodies go.
import { Flood, NO_CELL } from '../../flood.ts';
import { type Grid, isWall, type Point } from '../grid.ts';
import { CENTRE, cellOf, eachRow, edgesAt, NUDGE, type Stamp } from './canvas.ts';
import { moved } from './shapes.ts';

// The four sides, clockwise, and then the corner that follows each.
const WAYS = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
  { x: 1, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: -1 },
  { x: 1, y: -1 },
];
const SIDES = [0, 1, 2, 3];
const CORNERS = [4, 5, 6, 7];

/** A mark, in cells, with those of the four cells around it that no shape hides from it, the nearest first. */
interface Sight extends Point {
  cells: Point[];
}

export class ThinWalls {
  readonly #grid: Grid;
  /** For each cell, a bit for each of `WAYS` in which a shape lies between its centre and its border. */
  readonly #cuts: Uint8Array;
  readonly #sights: Sight[];
  readonly #sightsByRow: Sight[][] = [];

  /** `marks` are measured in cells. */
  constructor(grid: Grid, marks: Point[]) {
    this.#grid = grid;
    this.#cuts = new Uint8Array(grid.walls.length);
    this.#sights = marks.map((mark) => {
      const [x, y] = [mark.x + NUDGE, mark.y + NUDGE];
      const distance = (cell: Point) => Math.hypot(cell.x + CENTRE - x, cell.y + CENTRE - y);
      const cells = cellsToward(cellOf(mark), cornerOf(mark)).sort((a, b) => distance(a) - distance(b));
      const sight = { x, y, cells };
      this.#sightsByRow[Math.floor(y)] ??= [];
      this.#sightsByRow[Math.floor(y)]!.push(sight);
      return sight;
    });
  }

  /** Notes a stamp that was painted with its 0,0 at `x`, `y`. */
  add(stamp: Stamp, x: number, y: number): void {
    const { form, box, mirrored, points } = stamp;
    // These have made a wall of every cell that they touch.
    if (form === 'line' || (stamp.isWholeCells && Number.isInteger(x) && Number.isInteger(y))) return;
    const { width, height } = this.#grid;
    const cross = (along: number, cut: (cell: number, isPast: boolean) => void) => {
      const cell = Math.floor(along + NUDGE);
      cut(cell, along > cell + CENTRE);
    };
    eachRow(stamp, y, height, (row, edges) => {
      for (const edge of edges) cross(x + edge, (column, isPast) => this.#cut(column, row, isPast ? 0 : 2));
    });
    eachRow(mirrored, x, width, (column, edges) => {
      for (const edge of edges) cross(y + edge, (row, isPast) => this.#cut(column, row, isPast ? 1 : 3));
    });
    // A shape that meets no step lies wholly between four centres, so any point of it tells where.
    const speck = { x: x + points[0]!.x, y: y + points[0]!.y };
    this.#cut(cellOf(speck).x, cellOf(speck).y, cornerOf(speck));

    for (let row = Math.max(Math.floor(y + box.top) - 1, 0); row <= y + box.bottom + 1 && row < height; row++) {
      for (const sight of this.#sightsByRow[row] ?? []) {
        if (sight.x < x + box.left - 1 || sight.x > x + box.right + 1) continue;
        const from = { x: sight.x - x, y: sight.y - y };
        sight.cells = sight.cells.filter(
          (cell) => !meets(stamp, from, { x: cell.x + CENTRE - x, y: cell.y + CENTRE - y }),
        );
      }
    }
  }

  /** The cell of each mark. It stays on its own side of a shape, even where the centre of its cell is on the other. */
  placeMarks(): Point[] {
    const seen = this.#sights.map((sight) => {
      const own = { x: Math.floor(sight.x), y: Math.floor(sight.y) };
      const isOpen = (cell: Point) => [own, cell, { ...own, x: cell.x }, { ...own, y: cell.y }].every(this.#isFloor);
      return { own, cell: sight.cells.find(isOpen) };
    });
    for (const { own, cell } of seen) if (!cell && this.#isFloor(own)) this.#grid.walls[this.#indexOf(own)] = 1;
    return seen.map(({ own, cell }) => cell ?? own);
  }

  /** Adds the walls. Given a choice, it spares the ends of the routes, then doors and corridors, then the routes. */
  close(starts: Point[], goal: Point | undefined): void {
    const { width, walls } = this.#grid;
    const ends = new Set([...starts, ...(goal ? [goal] : [])].filter(this.#isFloor).map(this.#indexOf));
    let onRoutes: Uint8Array | undefined;
    const worth = (cell: Point) => {
      onRoutes ??= this.#cellsOfRoutes(starts, goal);
      return ends.has(this.#indexOf(cell))
        ? 3
        : this.#isPassage(cell)
          ? 2
          : Math.min(onRoutes[this.#indexOf(cell)]!, 1);
    };
    for (const ways of [SIDES, CORNERS]) {
      for (let index = 0; index < walls.length; index++) {
        if (this.#cuts[index] === 0 || walls[index]) continue;
        for (const way of ways) {
          if (!((this.#cuts[index]! >> way) & 1)) continue;
          const cells = cellsToward({ x: index % width, y: Math.floor(index / width) }, way);
          if (cells.every(this.#isFloor))
            walls[this.#indexOf(cells.reduce((a, b) => (worth(b) < worth(a) ? b : a)))] = 1;
        }
      }
    }
  }

  /** Were there no thin shapes: 2 on a shortest route, and 1 beside its diagonal steps, which need floor there too. */
  #cellsOfRoutes(starts: Point[], goal: Point | undefined): Uint8Array {
    const { width, walls } = this.#grid;
    const cells = new Uint8Array(walls.length);
    if (!goal || !this.#isFloor(goal)) return cells;
    const flood = new Flood(this.#grid, 8);
    flood.addSource(this.#indexOf(goal));
    for (let cell = flood.peek(); cell !== NO_CELL; cell = flood.peek()) flood.settle(cell);
    for (let cell of starts.filter(this.#isFloor).map(this.#indexOf)) {
      for (
        let next = flood.towardsSource(cell);
        next !== NO_CELL && cells[cell] !== 2;
        next = flood.towardsSource(cell)
      ) {
        const across = (next % width) - (cell % width);
        cells[cell + across] ||= 1;
        cells[next - across] ||= 1;
        cells[cell] = 2;
        cell = next;
      }
    }
    return cells;
  }

  readonly #indexOf = ({ x, y }: Point) => y * this.#grid.width + x;
  readonly #isFloor = ({ x, y }: Point) => !isWall(this.#grid, x, y);

  #cut(x: number, y: number, way: number): void {
    if (!isWall(this.#grid, x, y)) this.#cuts[y * this.#grid.width + x]! |= 1 << way;
  }

  /** The cell on that side, if it is floor and no shape lies between. */
  #step(from: Point | undefined, side: number): Point | undefined {
    if (!from) return undefined;
    const to = { x: from.x + WAYS[side]!.x, y: from.y + WAYS[side]!.y };
    const isCut = ({ x, y }: Point, way: number) => (this.#cuts[y * this.#grid.width + x]! >> way) & 1;
    return isWall(this.#grid, to.x, to.y) || isCut(from, side) || isCut(to, (side + 2) % 4) ? undefined : to;
  }

  /** Whether a wall here would part its neighbours, as in a door or a corridor. */
  #isPassage(cell: Point): boolean {
    const open = SIDES.filter((side) => this.#step(cell, side));
    const joined = open.filter((side) => {
      const next = (side + 1) % 4;
      return this.#step(this.#step(cell, side), next) && this.#step(this.#step(cell, next), side);
    });
    return open.length - joined.length > 1;
  }
}

/** The corner of its cell that a point is nearest to, as one of `WAYS`. */
function cornerOf(point: Point): number {
  const { x, y } = cellOf(point);
  const [isRight, isBelow] = [point.x > x + CENTRE, point.y > y + CENTRE];
  return isBelow ? (isRight ? 4 : 5) : isRight ? 7 : 6;
}

/** A cell, and the one across a side or the three round a corner. */
function cellsToward(cell: Point, way: number): Point[] {
  const far = { x: cell.x + WAYS[way]!.x, y: cell.y + WAYS[way]!.y };
  return SIDES.includes(way) ? [cell, far] : [cell, { ...cell, x: far.x }, { ...cell, y: far.y }, far];
}

/** Turns and scales the shape so that the straight way runs from 0,0 to 1,0, which makes it part of a row. */
function meets(stamp: Stamp, from: Point, to: Point): boolean {
  const [across, down] = [to.x - from.x, to.y - from.y];
  const squared = across * across + down * down;
  if (squared < NUDGE * NUDGE) return false;
  const turned = moved(stamp, ({ x, y }) => ({
    x: ((x - from.x) * across + (y - from.y) * down) / squared,
    y: ((y - from.y) * across - (x - from.x) * down) / squared,
  }));
  const edges = edgesAt(turned, 0);
  return edges.some((enters, index) => index % 2 === 0 && enters <= 1 && edges[index + 1]! >= 0);
}
