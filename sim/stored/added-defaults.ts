// The arena's parameters that got a default after files without them had been stored. Each plays as before at its default.
import type { RunDocument } from '../core/documents/run.ts';
import { isRecord } from '../core/parameters/list.ts';
import type { Params } from '../core/parameters/resolve.ts';

const ADDED = [{ group: 'path', name: 'moves', value: 8 }];

/** A `defineArena` has a name of its own, so an arena is known by its parameters. */
const ARENA_GROUPS = ['map', 'zombies', 'growth', 'flank', 'path', 'player', 'spell', 'cheats'];
const isArena = (params: Params): params is Record<string, Params> =>
  ARENA_GROUPS.every((group) => isRecord(params[group]));

export function withAddedDefaults(params: Params): Params {
  if (!isArena(params)) return params;
  const all = { ...params };
  for (const { group, name, value } of ADDED) all[group] = { ...all[group], [name]: all[group]![name] ?? value };
  return all;
}

export function runWithAddedDefaults(run: RunDocument): RunDocument {
  return { ...run, results: run.results.map((point) => ({ ...point, params: withAddedDefaults(point.params) })) };
}

/** The parameters as they were stored when these were left unset. */
export function withoutAddedDefaults(params: Params): Params {
  if (!isArena(params)) return params;
  const all = { ...params };
  for (const { group, name, value } of ADDED) {
    const { [name]: given, ...others } = all[group]!;
    if (given === value) all[group] = others;
  }
  return all;
}
