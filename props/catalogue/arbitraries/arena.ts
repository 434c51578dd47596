import * as fc from 'fast-check';
import { InputError } from '../../../sim/core/input/errors.ts';
import { createWorld } from '../../../sim/engines/arena/create-world.ts';
import type { ArenaOptions } from '../../../sim/engines/arena/params.ts';
import type { Controls } from '../../../sim/engines/arena/world/controls.ts';
import { ALGORITHMS } from '../../../sim/engines/path/search.ts';
import { anyGrid } from './grids.ts';

/** What makes one scenario of the arena. Play it with `createWorld(scenario.params, scenario)`. */
export interface ScenarioInputs {
  params: ArenaOptions;
  seed: number;
  /** Absent when the map is generated. */
  mapText?: string;
}

const WEAPON_NAMES = ['pistol', 'rifle'] as const;

const MOST_TICKS = 120;

const between = (min: number, max: number) => fc.integer({ min, max });
const speed = fc.oneof(between(0, 300), fc.constantFrom(80, 1000, 20_000));
const radius = fc.oneof(between(1, 16), fc.constantFrom(8, 0.5, 16, 15.9, 24));

/** Any of these fields. Those that do not matter to a failure shrink away, and leave the arena's defaults. */
function someOf<Fields>(fields: { [Name in keyof Fields]: fc.Arbitrary<Fields[Name]> }) {
  return fc.record(fields, { requiredKeys: [], noNullPrototype: true });
}

const anyWeapon = someOf({
  damage: between(1, 80),
  magazine: between(0, 4),
  fireSeconds: fc.constantFrom(0, 0.1),
  reloadSeconds: fc.constantFrom(0, 0.2),
  price: between(0, 40),
});

export const anyGeneratedMap = fc.record(
  {
    generator: fc.constantFrom('scatter', 'rooms', 'caves'),
    width: between(1, 20),
    height: between(1, 14),
    density: fc.oneof(between(0, 40), between(0, 100)).map((percent) => percent / 100),
  },
  { noNullPrototype: true },
);

const anyParams = someOf({
  ai: fc.constantFrom('classic', 'robust'),
  rounds: between(1, 3),
  roundPauseSeconds: fc.constantFrom(0, 0.1),
  flank: someOf({ distance: between(0, 120) }),
  path: someOf({
    algorithm: fc.constantFrom(...ALGORITHMS),
    maxIterations: between(1, 60),
    repathSeconds: fc.constantFrom(0, 0.2),
  }),
  player: someOf({
    bot: fc.constantFrom('still', 'stand', 'kite'),
    speed,
    radius,
    coins: between(0, 50),
    level: between(1, 12),
    mana: between(0, 60),
    revives: between(0, 2),
  }),
  spell: someOf({ cost: between(0, 70), cooldownSeconds: fc.constantFrom(0, 0.3) }),
  weapons: fc
    .tuple(anyWeapon, anyWeapon)
    .map((weapons) => weapons.map((weapon, index) => ({ name: WEAPON_NAMES[index]!, ...weapon }))),
});

const anyZombies = fc.record(
  { count: between(1, 6), speed, radius, damage: between(0, 120), biteSeconds: fc.constantFrom(0, 0.3) },
  { requiredKeys: ['count'], noNullPrototype: true },
);

/** A small, playable arena of at most 120 ticks, under either AI, with speeds and time steps from gentle to absurd. */
export function anyScenario(): fc.Arbitrary<ScenarioInputs> {
  const dt = fc.constantFrom(0.1, 1 / 60, 0.03, 0.5, 2);
  const map = fc.oneof(
    { withCrossShrink: true },
    anyGrid({ minSide: 2, maxWidth: 12, maxHeight: 10 }),
    anyGeneratedMap,
  );
  return fc
    .tuple(anyParams, anyZombies, map, fc.constantFrom(32, 16, 25), dt, fc.noBias(between(1, MOST_TICKS)), fc.nat(999))
    .map(([given, zombies, map, tileSize, dt, ticks, seed]): ScenarioInputs => {
      const params = { ...given, zombies, dt, seconds: Number((ticks * dt).toFixed(3)) };
      if (typeof map === 'string') return { mapText: map, params: { ...params, map: { tileSize } }, seed };
      return { params: { ...params, map: { ...map, tileSize } }, seed };
    })
    .filter(isPlayable);
}

/** What the player does in one tick. It buys only `pistol` and `rifle`, which every generated scenario has. */
export function anyControls(): fc.Arbitrary<Controls> {
  const direction = fc.record({ x: between(-3, 3), y: between(-3, 3) }, { noNullPrototype: true });
  const pressed = fc.boolean();
  return someOf({
    move: direction,
    aim: direction,
    fire: fc.constant(true),
    reload: pressed,
    cast: pressed,
    buy: fc.constantFrom(...WEAPON_NAMES),
  });
}

function isPlayable(scenario: ScenarioInputs): boolean {
  try {
    createWorld(scenario.params, scenario);
  } catch (error) {
    // Any other error is a bug, for the property to meet and report with its input.
    return !(error instanceof InputError);
  }
  return true;
}
