import { parseAmount, parseSeconds } from '../sim/core/input/amount.ts';
import { textsOf } from '../sim/core/input/check-options.ts';
import { InputError } from '../sim/core/input/errors.ts';
import { type OptionsOf, option } from '../sim/core/input/options.ts';
import { drawSeed } from '../sim/core/random/stream-key.ts';
import { MOST_STATES } from '../sim/game/game.ts';
import { workerCount } from '../sim/host/pool.ts';
import { CONTROL_OPTIONS, NOTICE_OPTION, WORKERS_OPTION } from '../sim/jobs/job.ts';
import type { PropertyResult } from './document.ts';
import type { Stores } from './runner/store.ts';
import { MOST_RUNS } from './runner/task.ts';

const DEFAULT_RUNS = 100;
/** A game's plays may take microseconds or seconds, so by default its search has both limits. */
const DEFAULT_GAME_EFFORT = { runs: 20_000, seconds: 30 };
export const DEFAULT_TIMEOUT_SECONDS = 10;

export const PROPS_OPTIONS = {
  /**
   * A TypeScript or JavaScript file whose default export is from `defineProps` or `defineGame`, a folder of them or a
   * glob, or a list of those. Default: the `*.props.*` sources under the working folder.
   */
  file: option.texts<string | readonly string[]>(
    '[files...]',
    'properties or games: files, folders and globs (default: every *.props.* file here)',
  ),
  /** Check the catalogue of shufflekit's own engines, in place of any file. */
  builtIn: option.toggle('--built-in', "check the catalogue of shufflekit's own engines"),
  /** Only the properties whose names contain one of these, in any letter case. Default: all. */
  filter: option.texts('--filter <text>', 'only the properties whose names contain this'),
  /** A game's parameters, nested or with dotted names. */
  params: option.parameters('--set <name=value>', "change a game's parameter"),
  /** Inputs to try on each property, or plays of a game. Default: 100 or 20,000, or with `seconds` as many as fit. */
  runs: option.amount(
    '--runs <amount>',
    'inputs for each property, or plays of a game (default: 100 or 20,000, or what --seconds allows)',
  ),
  /** A time budget for all the properties together, shared equally. */
  seconds: option.amount('--seconds <seconds>', 'keep trying for this long, shared among the properties'),
  /** The most states of a game to visit for a proof; 0 seeks none. Default: as many as cost about as much as the search. */
  states: option.amount(
    '--states <amount>',
    "visit up to this many of a game's states for a proof (default: what a second or two allows)",
  ),
  /** Default: drawn at random. */
  seed: option.text<string | number>('--seed <text>', 'the same seed gives the same inputs (default: drawn at random)'),
  ...WORKERS_OPTION,
  /** Seconds that one input may take before the property counts as hung. Default: 10. */
  timeout: option.amount(
    '--timeout <seconds>',
    'a property has hung when one input or step takes this long (default: 10)',
  ),
  /** A folder that keeps counterexamples, which later runs try first. */
  store: option.text('--store <folder>', 'keep counterexamples here, and try them first on later runs'),
  /** Told of each failure as it is found, long before a soak ends. */
  onFailure: option.code<(property: PropertyResult) => void>(),
  ...CONTROL_OPTIONS,
  ...NOTICE_OPTION,
};
export type PropsOptions = OptionsOf<typeof PROPS_OPTIONS & typeof WORKERS_OPTION & typeof NOTICE_OPTION>;

export type Settings = ReturnType<typeof readOptions> & Stores;

export function readOptions({ file, filter, runs, seconds, states, seed, workers, timeout, store }: PropsOptions) {
  for (const [name, path] of Object.entries({ file, store })) {
    if (path !== undefined && (typeof path !== 'string' || path === '')) throw new InputError(`${name} must be a path`);
  }
  const onlyTimeLimits = runs === undefined && seconds !== undefined;
  return {
    file: file as string | undefined,
    filter: textsOf('filter', filter),
    seed: String(seed ?? drawSeed()),
    runs: onlyTimeLimits ? undefined : parseAmount('runs', runs ?? DEFAULT_RUNS, 1, MOST_RUNS),
    seconds: seconds === undefined ? undefined : parseSeconds('seconds', seconds),
    states: states === undefined ? undefined : parseAmount('states', states, 0, MOST_STATES),
    timeoutSeconds: parseSeconds('timeout', timeout ?? DEFAULT_TIMEOUT_SECONDS),
    store,
    workers: workerCount(workers),
  };
}

export function gameSettings(settings: Settings, { runs, seconds }: PropsOptions): Settings {
  return runs === undefined && seconds === undefined ? { ...settings, ...DEFAULT_GAME_EFFORT } : settings;
}
