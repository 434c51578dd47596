import { checkKeys } from '../../../core/input/check-options.ts';
import { InputError, quote } from '../../../core/input/errors.ts';
import type { Invariant } from '../../../core/model/invariant.ts';
import { defineModel, type Model } from '../../../core/model/model.ts';
import type { Timeline } from '../../../core/model/timeline.ts';
import { formatFixed, formatNumber } from '../../../core/text/numbers.ts';
import { FULL_HEALTH } from '../bodies/player.ts';
import { castWith, type OwnCast } from '../cast.ts';
import { filmWorld } from '../film.ts';
import { levelOf, levelWarnings, mapFiles, mapTextOf } from '../map-file.ts';
import { type ArenaParams, arenaParamsSchema, paramsSchemaFor } from '../params.ts';
import { type ArenaSetup, prepareArena } from '../setup.ts';
import { CHEATS } from '../world/developer-menu.ts';
import { Scenario } from '../world/simulation.ts';
import { ticksIn } from '../world/units.ts';
import { type ArenaOutcome, ENDINGS } from '../world/world.ts';
import { arenaPresentation } from './presentation.ts';

const SHARE = [0, 1];

/** Counts of zombies, steps and searches have none: they stay so far below their limits that these would only blur them. */
function arenaBounds({ seconds, dt, rounds }: ArenaParams): Record<string, number[]> {
  const time = [0, ticksIn(seconds, dt) * dt];
  return {
    survivalSeconds: time,
    minHealth: [0, FULL_HEALTH],
    roundsCleared: [0, rounds],
    arrivalRate: SHARE,
    routeShare: SHARE,
    encirclement: SHARE,
    fallbackShare: SHARE,
  };
}

export interface ArenaDefinition extends OwnCast {
  name: string;
  description?: string;
  version?: string;
  defaultTrials?: number;
  /** Checked on every trial, besides the arena's own. */
  invariants?: Record<string, Invariant<ArenaOutcome, ArenaParams>>;
}

const FIELDS = ['name', 'description', 'version', 'defaultTrials', 'invariants', 'ais', 'bots'];

/** The arena model, whose `ai` and `player.bot` also take the names of these AIs and bots. */
export function defineArena(
  definition: ArenaDefinition,
): Model<ReturnType<typeof paramsSchemaFor>, ArenaOutcome, ArenaSetup> {
  if (typeof definition?.name !== 'string' || !definition.name) throw new InputError('defineArena needs a name');
  checkKeys(`the arena ${quote(definition.name)}`, 'field', definition, FIELDS);
  const { ais, bots, invariants, ...identity } = definition;
  const taken = Object.keys(invariants ?? {}).find((name) => Object.hasOwn(arena.invariants!, name));
  if (taken) throw new InputError(`invariants: ${quote(taken)} is built in; give yours another name`);
  const cast = castWith({ ais, bots });
  return {
    ...arena,
    ...identity,
    // What was stored with version 2 of the arena bears the definition's own version alone, if it has one.
    version: identity.version === undefined ? arena.version! : `${identity.version}/${arena.version}`,
    earlierVersions: [identity.version ?? '2'],
    params: paramsSchemaFor(cast),
    prepare: (params, files, earlier) => ({ ...arena.prepare!(params, files, earlier && '2'), cast }),
    invariants: { ...invariants, ...arena.invariants },
  };
}

// Generated maps have the odd sealed pocket, which is worth no warning.
const USUAL_ROUTELESS_SHARE = 0.01;

/** A top-down shooter on a tile map: rounds of zombies against a player that a bot controls. */
export const arena = defineModel({
  name: 'arena',
  description: 'Rounds of zombies hunt a player across a tile map',
  version: '3',
  earlierVersions: ['1', '2'],
  params: arenaParamsSchema,
  ...arenaPresentation,
  files: mapFiles,
  defaults: (params, files) => {
    const level = levelOf(params, files);
    return level ? { 'map.tileSize': level.tileSize } : {};
  },
  prepare: (params, files, earlierVersion) => ({
    ...prepareArena(params, mapTextOf(params.map, files), files, earlierVersion),
    isVersion1: earlierVersion === '1',
  }),
  trial(_params, random, setup, timeline) {
    const world = new Scenario(setup, random);
    if (timeline && !setup.isVersion1) recordCurves(world, timeline);
    return world.finish();
  },
  film: ({ setup, random }, camera) => filmWorld(new Scenario(setup, random), camera),
  bounds: arenaBounds,
  invariants: {
    'health is never below zero': ({ minHealth }) => minHealth >= 0,
    'no search goes past its cap': ({ peakIterations }, { path }) => peakIterations <= path.maxIterations,
    'no body is inside a wall': ({ wallOverlaps }) => wallOverlaps === 0,
  },
  categories: () => ({ ending: ENDINGS }),
  warnings({ metrics }, params, files = {}) {
    const { map, path, cheats } = params;
    const warnings = levelWarnings(params, files);
    const [capped = 0, searches = 0] = [metrics.cappedSearches?.sum, metrics.searches?.sum];
    if (capped > 0) {
      const [some, all, cap] = [capped, searches, path.maxIterations].map((count) => formatFixed(count));
      warnings.push(`${some} of ${all} searches were capped at ${cap} iterations (path.maxIterations)`);
    }
    const routeless = 1 - (metrics.routeShare?.mean ?? 1);
    if (routeless > (map.file === null ? USUAL_ROUTELESS_SHARE : 0)) {
      const share = `${formatNumber(100 * routeless, 2)}%`;
      warnings.push(`${share} of zombies have no route to the player, and arrivalRate leaves them out: see routeShare`);
    }
    if (cheats.password !== cheats.menuPassword && CHEATS.some((cheat) => cheats[cheat])) {
      warnings.push('no cheat was on, because cheats.password is not the same as cheats.menuPassword');
    }
    return warnings;
  },
});

/**
 * Plays a scenario and records it at each whole second. The player's curves go on after its end: left to the survivors,
 * mean health would rise as players died.
 */
function recordCurves(world: Scenario, timeline: Timeline): void {
  const { seconds, dt } = world.params;
  let [lastSecond, lastIterations] = [0, 0];
  for (let second = 0; second <= seconds; ) {
    const hadEnded = world.isDecided;
    world.playUntil(Math.round(second / dt));
    const { player, zombies, iterations } = world;
    let stuck = 0;
    for (const zombie of zombies) if (zombie.stuckCause) stuck++;
    const observation = {
      alive: player.health > 0,
      health: player.health,
      zombies: hadEnded ? null : zombies.length,
      stuck: hadEnded ? null : stuck,
      searchNodes: hadEnded || second === 0 ? null : (iterations - lastIterations) / (second - lastSecond),
    };
    [lastSecond, lastIterations] = [second, iterations];
    second = timeline.record(second, observation, !world.isDecided);
  }
}
