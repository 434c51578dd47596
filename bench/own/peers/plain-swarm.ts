// The classic swarm as one would write it on `pathfinding`: the default arena, a still player, no damage, 10 seconds.
import pathfinding from 'pathfinding';
import { timed } from './measurement.ts';

const [WIDTH, HEIGHT, TILE_PX, DENSITY] = [40, 24, 32, 0.15];
const [ZOMBIES, RADIUS_PX, STEP_PX, FLANK_PX, TOLERANCE_PX] = [20, 10, 80 / 60, 48, 10];
const [TICKS, REPATH_TICKS] = [600, 48];
const PLAYER = { x: (WIDTH / 2 + 0.5) * TILE_PX, y: (HEIGHT / 2 + 0.5) * TILE_PX };

interface Position {
  x: number;
  y: number;
}

export const finder = new pathfinding.AStarFinder({
  diagonalMovement: pathfinding.DiagonalMovement.OnlyWhenNoObstacles,
  heuristic: pathfinding.Heuristic.octile,
});

const cellOf = (px: number): number => Math.floor(px / TILE_PX);
const centreOf = (cell: number): number => (cell + 0.5) * TILE_PX;

function distance(a: Position, b: Position): number {
  return Math.sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

function overlapsWall(walls: number[][], { x, y }: Position): boolean {
  for (let row = cellOf(y - RADIUS_PX); row <= cellOf(y + RADIUS_PX); row++) {
    for (let column = cellOf(x - RADIUS_PX); column <= cellOf(x + RADIUS_PX); column++) {
      if (walls[row]![column] === 0) continue;
      const dx = x - Math.max(column * TILE_PX, Math.min(x, (column + 1) * TILE_PX));
      const dy = y - Math.max(row * TILE_PX, Math.min(y, (row + 1) * TILE_PX));
      if (dx * dx + dy * dy < RADIUS_PX * RADIUS_PX) return true;
    }
  }
  return false;
}

function makeWalls(): number[][] {
  const isBorder = (x: number, y: number) => x === 0 || y === 0 || x === WIDTH - 1 || y === HEIGHT - 1;
  const nearPlayer = (x: number, y: number) => Math.abs(x - WIDTH / 2) <= 1 && Math.abs(y - HEIGHT / 2) <= 1;
  return Array.from({ length: HEIGHT }, (_, y) =>
    Array.from({ length: WIDTH }, (_, x) => Number(isBorder(x, y) || (!nearPlayer(x, y) && Math.random() < DENSITY))),
  );
}

function spawn(walls: number[][]) {
  for (;;) {
    const [x, y] = [centreOf(Math.floor(Math.random() * WIDTH)), centreOf(Math.floor(Math.random() * HEIGHT))];
    if (walls[cellOf(y)]![cellOf(x)] === 1 || distance({ x, y }, PLAYER) < 8 * TILE_PX) continue;
    const angle = Math.random() * 2 * Math.PI;
    const flank = { x: PLAYER.x + FLANK_PX * Math.cos(angle), y: PLAYER.y + FLANK_PX * Math.sin(angle) };
    return { x, y, flank, path: [] as Position[], arrived: false };
  }
}

export function plainSwarm(): { steps: number; arrivalRate: number; cloneSeconds: number } {
  const walls = makeWalls();
  const grid = new pathfinding.Grid(walls);
  const zombies = Array.from({ length: ZOMBIES }, () => spawn(walls));
  let cloneSeconds = 0;
  for (let tick = 0; tick < TICKS; tick++) {
    for (const zombie of zombies) {
      if (tick % REPATH_TICKS === 0) {
        // A search spoils its grid, so the library's manual has each one take a clone.
        const [clone, seconds] = timed(() => grid.clone());
        cloneSeconds += seconds;
        const cells = finder.findPath(
          cellOf(zombie.x),
          cellOf(zombie.y),
          cellOf(zombie.flank.x),
          cellOf(zombie.flank.y),
          clone,
        );
        zombie.path = cells.slice(1).map(([x, y]) => ({ x: centreOf(x), y: centreOf(y) }));
      }
      if (zombie.path.length > 0 && distance(zombie, zombie.path[0]!) < TOLERANCE_PX) zombie.path.shift();
      const target = zombie.path[0] ?? PLAYER;
      const scale = STEP_PX / Math.max(distance(zombie, target), STEP_PX);
      const { x, y } = zombie;
      zombie.x += (target.x - x) * scale;
      if (overlapsWall(walls, zombie)) zombie.x = x;
      zombie.y += (target.y - y) * scale;
      if (overlapsWall(walls, zombie)) zombie.y = y;
      zombie.arrived ||= distance(zombie, PLAYER) < 2 * RADIUS_PX;
    }
  }
  return {
    steps: TICKS * ZOMBIES,
    arrivalRate: zombies.filter(({ arrived }) => arrived).length / ZOMBIES,
    cloneSeconds,
  };
}
