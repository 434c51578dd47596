import * as fc from 'fast-check';
import { Bodies } from '../../sim/engines/arena/bodies/bodies.ts';
import { Body } from '../../sim/engines/arena/bodies/body.ts';
import { createWorld } from '../../sim/engines/arena/create-world.ts';
import { type ArenaParams, arenaParamsSchema } from '../../sim/engines/arena/params.ts';
import type { Controls } from '../../sim/engines/arena/world/controls.ts';
import { CHEATS, type Cheat } from '../../sim/engines/arena/world/developer-menu.ts';
import { Level } from '../../sim/engines/arena/world/level.ts';
import type { World } from '../../sim/engines/arena/world/world.ts';
import { type Grid, isWall, type Point } from '../../sim/engines/path/maps/grid.ts';
import { parseMap } from '../../sim/engines/path/maps/parse-map.ts';
import { defineProps } from '../define-props.ts';
import { anyControls, anyGeneratedMap, anyScenario, type ScenarioInputs } from './arbitraries/arena.ts';
import { anyPathQuery } from './arbitraries/grids.ts';
import { ensure, ensureClose, ensureEqual, isRefused } from './ensure.ts';
import { dijkstra } from './references/dijkstra.ts';

/** Controls that repeat until the scenario ends. With none, the bot plays. */
const anyScript = fc.oneof(
  { withCrossShrink: true },
  fc.constant<Controls[]>([]),
  fc.array(anyControls(), { maxLength: 6 }),
);

/** Yields the world at the start and after every tick. */
export function* play(scenario: ScenarioInputs, script: Controls[] = []): Generator<World> {
  const world = createWorld(scenario.params, scenario);
  for (yield world; !world.isOver; yield world) world.step(script[world.tick % script.length]);
}

function playToEnd(scenario: ScenarioInputs, script: Controls[] = []): World {
  return [...play(scenario, script)].at(-1)!;
}

const ROUNDING_PX = 1e-6;
const TILE_PX = 32;

// Shares of the radius that floating point holds exactly, and that keep a move within it.
const share = fc.integer({ min: -5, max: 5 }).map((eighths) => eighths / 8);
const anyWalk = fc.array(fc.record({ x: share, y: share, times: fc.integer({ min: 1, max: 12 }) }));

function bodiesOf({ player, zombies }: World) {
  return [player, ...zombies];
}

function nameOf(world: World, body: Point & { id?: number }): string {
  return `at tick ${world.tick}, ${body.id === undefined ? 'the player' : `zombie ${body.id}`} at ${body.x},${body.y}`;
}

export const movementProperties = defineProps({
  'arena: no body is ever inside a wall': fc.property(anyScenario(), anyScript, (scenario, script) => {
    for (const world of play(scenario, script)) {
      for (const body of bodiesOf(world)) {
        const depth = body.radius - clearance(world.map, world.params.map.tileSize, body);
        ensure(depth <= ROUNDING_PX, () => `${nameOf(world, body)} is ${depth} px into a wall`);
      }
    }
  }),

  'arena: no body passes through a wall, at any speed or dt': fc.property(
    anyScenario(),
    anyScript,
    (scenario, script) => {
      const costsFromStart = new Map<Point, number[]>();
      for (const world of play(scenario, script)) {
        for (const body of bodiesOf(world)) {
          const [x, y] = [body.x, body.y].map((px) => Math.floor(px / world.params.map.tileSize)) as [number, number];
          if (!costsFromStart.has(body)) costsFromStart.set(body, dijkstra(world.map, { x, y }));
          const cost = costsFromStart.get(body)![y * world.map.width + x]!;
          ensure(cost < Infinity, () => `${nameOf(world, body)} is walled off from where it began`);
        }
      }
    },
  ),

  'arena: bodies slide along walls, X first and then Y': fc.property(
    anyPathQuery({ maxWidth: 6, maxHeight: 6 }),
    fc.integer({ min: 1, max: TILE_PX / 2 }),
    anyWalk,
    ({ map, from }, radius, walk) => {
      const grid = parseMap(map);
      const bodies = new Bodies(new Level(grid, TILE_PX));
      const body = new Body(
        bodies,
        bodies.player,
        { x: (from.x + 0.5) * TILE_PX, y: (from.y + 0.5) * TILE_PX },
        radius,
      );
      fc.pre(clearance(grid, TILE_PX, body) >= radius);
      for (const { x, y } of walk.flatMap((leg) => Array<Point>(leg.times).fill(leg))) {
        const move = { x: x * radius, y: y * radius };
        const expected = slideOnce(grid, TILE_PX, body, move);
        const what = `moving by ${move.x},${move.y} from ${body.x},${body.y}`;
        body.slide(body.x + move.x, body.y + move.y);
        ensureEqual(what, { x: body.x, y: body.y }, expected);
      }
    },
  ),

  'arena: a classic zombie with free space ahead takes a full stride': fc.property(
    anyScenario(),
    anyScript,
    (scenario, script) => {
      const lastPlaces = new Map<Point, Point>();
      for (const world of play({ ...scenario, params: { ...scenario.params, ai: 'classic' } }, script)) {
        const { map, params, player } = world;
        for (const zombie of world.zombies) {
          const last = lastPlaces.get(zombie);
          lastPlaces.set(zombie, { x: zombie.x, y: zombie.y });
          const stride = zombie.speed * params.dt;
          if (!last || Math.hypot(last.x - player.x, last.y - player.y) < ROUNDING_PX) continue;
          if (clearance(map, params.map.tileSize, last) < zombie.radius + stride + ROUNDING_PX) continue;
          ensureClose(`${nameOf(world, zombie)}: stride`, Math.hypot(zombie.x - last.x, zombie.y - last.y), stride);
        }
      }
    },
  ),

  'arena: a robust zombie with a route reaches a still player': fc.property(anyScenario(), (scenario) => {
    const { zombies, player, dt } = scenario.params;
    const { width, height } = createWorld(scenario.params, scenario).map;
    const speed = Math.max(zombies?.speed ?? 0, 80);
    // Time to cross every tile twice, and to work through a map by the smallest cap.
    const seconds = width * height * 2 * (TILE_PX / speed + dt!) + 10;
    const lone = { ...zombies, count: 1, speed, damage: 0 };
    const params = {
      ...scenario.params,
      ai: 'robust',
      seconds,
      zombies: lone,
      player: { ...player, bot: 'still' },
    } as const;
    for (const world of play({ ...scenario, params })) {
      const zombie = world.zombies[0]!;
      if (zombie.hasTouchedPlayer || (world.tick === 0 && world.outcome().arrivalRate === null)) return;
      ensure(!world.isOver, () => `${nameOf(world, zombie)} has not arrived (${zombie.stuckCause ?? zombie.state})`);
    }
  }),

  "arena: no zombie's search goes past the cap": fc.property(anyScenario(), (scenario) => {
    const world = playToEnd(scenario);
    const { peakIterations } = world.outcome();
    ensure(peakIterations <= world.params.path.maxIterations, () => `a search made ${peakIterations} iterations`);
  }),

  'arena: generating a map and spawning always end': fc.property(
    anyGeneratedMap,
    fc.record({ count: fc.nat(40), spawnDistance: fc.nat(2000) }),
    fc.nat(),
    (map, zombies, seed) => {
      const start = () => createWorld({ map, zombies }, { seed });
      // Only a map with no room for two bodies may be refused.
      if (map.density === 1 || map.width * map.height === 1) return ensure(isRefused(start), () => 'it was accepted');
      const world = start();
      ensureEqual(
        'made',
        [world.map.width, world.map.height, world.zombies.length],
        [map.width, map.height, zombies.count],
      );
    },
  ),
});

/** How far a point is from the nearest wall or edge of the map, in pixels, by looking at every tile. */
function clearance(grid: Grid, tileSize: number, { x, y }: Point): number {
  if (!(x >= 0 && y >= 0 && x <= grid.width * tileSize && y <= grid.height * tileSize)) return 0;
  let leastSquared = Infinity;
  for (let row = -1; row <= grid.height; row++) {
    for (let column = -1; column <= grid.width; column++) {
      if (!isWall(grid, column, row)) continue;
      const across = x - Math.min(Math.max(x, column * tileSize), (column + 1) * tileSize);
      const down = y - Math.min(Math.max(y, row * tileSize), (row + 1) * tileSize);
      leastSquared = Math.min(leastSquared, across * across + down * down);
    }
  }
  return Math.sqrt(leastSquared);
}

/** The rule for a move no longer than the radius: try X and undo it if it overlaps a wall, then the same for Y. */
function slideOnce(grid: Grid, tileSize: number, from: Point & { radius: number }, move: Point): Point {
  const fits = (place: Point) => clearance(grid, tileSize, place) >= from.radius;
  const x = fits({ x: from.x + move.x, y: from.y }) ? from.x + move.x : from.x;
  const y = fits({ x, y: from.y + move.y }) ? from.y + move.y : from.y;
  return { x, y };
}

type Snapshot = ReturnType<typeof snapshot>;

// Each cheat must play just as some honest parameters do. That pins down both what it does and what it leaves alone.
const HONEST_EQUIVALENTS: Record<Cheat, (params: ArenaParams) => Partial<ArenaParams>> = {
  infiniteAmmo: ({ weapons }) => ({ weapons: weapons.map((weapon) => ({ ...weapon, magazine: 1e6 })) }),
  oneHitKill: ({ zombies }) => ({ zombies: { ...zombies, health: 1e-3 } }),
  infiniteCoins: ({ weapons }) => ({ weapons: weapons.map((weapon) => ({ ...weapon, price: 0 })) }),
};

function snapshot({ player, zombies, bullets, kills }: World) {
  const { x, y, health, mana, coins, weapon, magazine } = player;
  return {
    player: { x, y, health, mana, coins, weapon: weapon.name },
    roundsUsed: weapon.magazine - magazine,
    zombies: zombies.map(({ id, x, y, health, fullHealth }) => ({ id, x, y, shareOfHealth: health / fullHealth })),
    bullets: bullets.map(({ x, y }) => ({ x, y })),
    kills,
  };
}

function history(scenario: ScenarioInputs, params: ArenaParams, script: Controls[]): Snapshot[] {
  return Array.from(play({ ...scenario, params }, script), snapshot);
}

function withCheats(params: ArenaParams, cheats: Partial<ArenaParams['cheats']>): ArenaParams {
  return { ...params, cheats: { ...params.cheats, ...cheats } };
}

export const combatProperties = defineProps({
  'arena: health is never below zero': fc.property(anyScenario(), anyScript, (scenario, script) => {
    for (const { player, zombies, tick } of play(scenario, script)) {
      const least = Math.min(player.health, ...zombies.map(({ health }) => health));
      ensure(least >= 0, () => `a body has health ${least} at tick ${tick}`);
    }
  }),

  'arena: the magazine and the coins are never negative': fc.property(anyScenario(), anyScript, (scenario, script) => {
    for (const { player, tick } of play(scenario, script)) {
      const { magazine, coins, weapon } = player;
      ensure(magazine >= 0 && magazine <= weapon.magazine, () => `the magazine holds ${magazine} at tick ${tick}`);
      ensure(coins >= 0, () => `the player has ${coins} coins at tick ${tick}`);
    }
  }),

  'arena: each cheat does its own thing and nothing else': fc.property(
    anyScenario(),
    fc.constantFrom(...CHEATS),
    fc.array(anyControls(), { minLength: 1, maxLength: 6 }),
    (scenario, cheat, controls) => {
      const params = arenaParamsSchema.parse(scenario.params);
      // A vast magazine would pause to be topped up, where an endless one is always full.
      const script = cheat === 'infiniteAmmo' ? controls.map((tick) => ({ ...tick, reload: false })) : controls;
      const honest = history(scenario, { ...params, ...HONEST_EQUIVALENTS[cheat](params) }, script);
      const expected = cheat === 'infiniteAmmo' ? honest.map((tick) => ({ ...tick, roundsUsed: 0 })) : honest;
      ensureEqual('tick', history(scenario, withCheats(params, { [cheat]: true }), script), expected);
    },
  ),

  'arena: a wrong password switches on no cheat': fc.property(anyScenario(), fc.string(), (scenario, password) => {
    const params = arenaParamsSchema.parse(scenario.params);
    fc.pre(password !== params.cheats.menuPassword);
    const cheating = withCheats(params, { ...Object.fromEntries(CHEATS.map((cheat) => [cheat, true])), password });
    ensureEqual('tick', history(scenario, cheating, []), history(scenario, params, []));
  }),
});
