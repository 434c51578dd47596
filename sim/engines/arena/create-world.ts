import { parseAmount } from '../../core/input/amount.ts';
import { checkKeys, checkOptions } from '../../core/input/check-options.ts';
import { InputError } from '../../core/input/errors.ts';
import { createRandom } from '../../core/random/random.ts';
import { castWith, type OwnCast } from './cast.ts';
import { levelOf, mapTextOf } from './map-file.ts';
import { type ArenaOptions, arenaParamsSchema, paramsSchemaFor } from './params.ts';
import { prepareArena } from './setup.ts';
import { Scenario } from './world/simulation.ts';
import type { World } from './world/world.ts';

export interface WorldSource extends OwnCast {
  /** Default: `'0'`. */
  seed?: string | number | undefined;
  /** Default: 0. */
  trial?: number | undefined;
  /** The text of a map, to play in place of a generated one. Needed when `map.file` is set. */
  mapText?: string | undefined;
  /** The texts of the files that a level names, as in a result's `files`. They may hold that of `map.file` too. */
  files?: Record<string, string> | undefined;
}

/** `ArenaOptions`, in which `ai` and `player.bot` may also name one's own. */
type OwnOptions = Omit<ArenaOptions, 'ai' | 'player'> & {
  ai?: string;
  player?: Omit<NonNullable<ArenaOptions['player']>, 'bot'> & { bot?: string };
};

/** The world at tick 0, exactly as a run with these parameters and this seed makes it for that trial. */
export function createWorld(options?: ArenaOptions, source?: WorldSource): World;
export function createWorld(options: OwnOptions, source: WorldSource & ({ ais: object } | { bots: object })): World;
export function createWorld(options: ArenaOptions | OwnOptions = {}, source: WorldSource = {}): World {
  checkKeys('createWorld', 'parameter', options, Object.keys(arenaParamsSchema.shape));
  // With `params`, so that a scenario from `anyScenario` serves as the source.
  checkOptions('createWorld', source, 'seed trial mapText files ais bots params');
  const { ais, bots } = source;
  const cast = castWith({ ais, bots });
  const { data: params, error } = (ais || bots ? paramsSchemaFor(cast) : arenaParamsSchema).safeParse(options);
  if (error) throw new InputError(`${error.issues[0]!.path.join('.') || 'parameters'}: ${error.issues[0]!.message}`);
  const { seed = '0', trial = 0, files = {}, mapText = mapTextOf(params.map, files) } = source;
  if (params.map.file !== null && mapText === undefined) {
    throw new InputError(`createWorld reads no files: pass the text of ${params.map.file} as mapText`);
  }
  params.map.tileSize = options.map?.tileSize ?? levelOf(params, files, mapText)?.tileSize ?? params.map.tileSize;
  const random = createRandom(String(seed), parseAmount('trial', trial, 0, Number.MAX_SAFE_INTEGER));
  return new Scenario({ ...prepareArena(params, mapText, files), cast }, random);
}
