import { defineModel } from '../../../core/model/model.ts';
import { formatFixed, formatNumber } from '../../../core/text/numbers.ts';
import { recordCurves } from '../diagnosis/curves.ts';
import { filmWorld } from '../film.ts';
import { levelOf, levelWarnings, mapFiles, mapTextOf } from '../map-file.ts';
import { arenaParamsSchema } from '../params.ts';
import { prepareArena } from '../setup.ts';
import { CHEATS } from '../world/developer-menu.ts';
import { Scenario } from '../world/simulation.ts';
import { ENDINGS } from '../world/world.ts';
import { arenaBounds } from './bounds.ts';
import { arenaPresentation } from './presentation.ts';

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
