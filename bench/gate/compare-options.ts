import { join } from 'node:path';
import { parseSeconds } from '../../sim/core/input/amount.ts';
import { InputError } from '../../sim/core/input/errors.ts';
import { checkWritable } from '../../sim/host/files/files.ts';
import {
  MEASURES,
  type Measure,
  parseThreshold,
  readChoice,
  readSuiteOptions,
  type SuiteOptions,
  textsOf,
} from './options.ts';

const DEFAULT_THRESHOLDS = { time: 0.05, instructions: 0.02 };
const DEFAULT_BUDGET_SECONDS = 20;
const DEFAULT_PROFILE_FOLDER = 'profiles';

export interface CompareOptions<Measured extends Measure = 'time'> extends SuiteOptions {
  /** The suite file to compare `file` with. Give this or `baseRef`. */
  baseFile?: string | undefined;
  /** The git commit to compare the working tree with. */
  baseRef?: string | undefined;
  /** With `baseRef`, whether to compare with its merge base with `HEAD`, and not with itself. Default: true. */
  mergeBase?: boolean | undefined;
  /** Cases whose names contain one of these, in any letter case, may be slower or gone. */
  accept?: readonly string[] | undefined;
  /** With `baseRef`, the shell command that installs and builds each checkout. Default: the project's own. */
  prepare?: string | undefined;
  /** With `baseRef`, whether each side runs its own benchmarks or both run head's. Default: `each`. */
  suite?: 'each' | 'head' | undefined;
  /** With `baseRef`, globs of the benchmarks' helpers and fixtures, which go to base with head's suite. */
  suiteFiles?: readonly string[] | undefined;
  /** `instructions` counts them under valgrind. Default: `time`. */
  measure?: Measured | undefined;
  /** Whether to name the functions that got slower, and keep each side's profile. Default: false. */
  profile?: boolean | undefined;
  /** Where to keep the profiles. Default: `profiles`. */
  profileFolder?: string | undefined;
  /** The slowdown to tolerate, as `0.05` or `'5%'`, for cases that set none. Default: 5%, or 2% of instructions. */
  threshold?: number | string | undefined;
  /** The time, as on an idle machine, after which a case with no clear verdict is inconclusive. Default: 20. */
  seconds?: number | string | undefined;
  /** Whether an inconclusive case makes `passed` false. Default: false. */
  strict?: boolean | undefined;
}

export type Plan = ReturnType<typeof planOf>;

export function planOf(options: CompareOptions<Measure>) {
  const { baseFile, baseRef, prepare, mergeBase = true } = options;
  const read = readSuiteOptions(options);
  const measure = readChoice('measure', MEASURES, options.measure);
  const suite = readChoice('suite', ['each', 'head'], options.suite);
  const suiteFiles = options.suiteFiles && textsOf('suiteFiles', options.suiteFiles);
  const accept = textsOf('accept', options.accept);
  // As from a variable that is not set.
  if (accept.some((text) => text.trim() === '')) throw new InputError('an empty --accept would accept every case');
  if (typeof baseRef !== 'string' || baseFile !== undefined) {
    if (
      typeof baseFile !== 'string' ||
      options.file === undefined ||
      read.words.length !== 1 ||
      baseRef !== undefined
    ) {
      throw new InputError('a comparison needs either baseFile and file, or baseRef');
    }
    if (prepare !== undefined) throw new InputError('--prepare builds the checkouts of --base, so it needs --base');
    if (suite === 'head' || suiteFiles || !mergeBase)
      throw new InputError('--suite head, --suite-files and --no-merge-base need --base');
  }
  const profileFolder = options.profileFolder ?? (options.profile ? DEFAULT_PROFILE_FOLDER : undefined);
  if (profileFolder !== undefined) checkWritable(join(profileFolder, 'head.cpuprofile'));
  return {
    ...read,
    baseFile,
    baseRef,
    mergeBase,
    accept,
    prepare,
    measure,
    suite,
    suiteFiles,
    profileFolder,
    threshold: parseThreshold(options.threshold ?? DEFAULT_THRESHOLDS[measure]),
    seconds: parseSeconds('seconds', options.seconds ?? DEFAULT_BUDGET_SECONDS),
    strict: Boolean(options.strict),
    onProgress: options.onProgress,
    startMs: performance.now(),
  };
}
