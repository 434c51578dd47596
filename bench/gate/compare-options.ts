import { join } from 'node:path';
import { parseSeconds } from '../../sim/core/input/amount.ts';
import { textsOf } from '../../sim/core/input/check-options.ts';
import { InputError } from '../../sim/core/input/errors.ts';
import { checkWritable } from '../../sim/host/files/files.ts';
import {
  type CompareOptions,
  MEASURES,
  type Measure,
  parseThreshold,
  readChoice,
  readSuiteOptions,
} from './options.ts';

const DEFAULT_THRESHOLDS = { time: 0.05, instructions: 0.02 };
const DEFAULT_BUDGET_SECONDS = 20;
const DEFAULT_PROFILE_FOLDER = 'profiles';

export type ComparePlan = ReturnType<typeof planOf>;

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
