import { parsePercentage, parseSeconds, shareOf } from '../../sim/core/input/amount.ts';
import { textsOf } from '../../sim/core/input/check-options.ts';
import { InputError, quote } from '../../sim/core/input/errors.ts';
import { selectNames } from '../../sim/core/input/matches-filter.ts';
import { type OptionsOf, option, required } from '../../sim/core/input/options.ts';
import { unknownName } from '../../sim/core/input/unknown-name.ts';
import { CONTROL_OPTIONS, NOTICE_OPTION } from '../../sim/jobs/job.ts';

const GLOBAL_NAME = /^[\p{ID_Start}$_][\p{ID_Continue}$]*(\.[\p{ID_Continue}$]+)*$/u;

/** The source code that replaces each name. A shell strips quotes, so a value that is not JSON stands for a text. */
function readDefines(given: Readonly<Record<string, string>> = {}): Record<string, string> {
  return Object.fromEntries(
    Object.entries(given).map(([name, value]) => {
      if (GLOBAL_NAME.test(name)) return [name, codeOf(typeof value === 'string' ? value : JSON.stringify(value))];
      throw new InputError(`--define takes a name such as __DEV__ or process.env.MODE, not ${quote(name)}`);
    }),
  );
}

function codeOf(value: string): string {
  if (value === 'undefined') return value;
  try {
    return JSON.stringify(JSON.parse(value));
  } catch {
    return JSON.stringify(value.replace(/^'(.*)'$/s, '$1'));
  }
}

const DEFAULT_TIMEOUT_SECONDS = 300;
const MOST_THRESHOLD = 100;

export const MEASURES = ['time', 'instructions'] as const;
export type Measure = (typeof MEASURES)[number];

const SUITE_OPTIONS = {
  /** A suite file, a folder of them or a glob, or a list of those. Default: the current folder. */
  file: option.texts<string | readonly string[]>(
    '[files...]',
    'suites or vitest benchmarks: files, folders and globs (default: the current folder)',
  ),
  /** Run shufflekit's own suite, in place of any file. Default: false. */
  builtIn: option.toggle('--built-in', "run shufflekit's own suite"),
  /** Only the cases whose names contain one of these, in any letter case. Default: all. */
  filter: option.texts('--filter <text>', 'only the cases whose names contain this'),
  /** Global names to replace in the suite's sources, each by a value in JSON or else a text. */
  define: option.named<Readonly<Record<string, string>>>(
    '--define <name=value>',
    'replace a global name in the sources by JSON or a text',
    { lastWins: true },
  ),
  /** Files to run in each process before the suite is loaded. */
  setup: option.texts('--setup <file>', 'run this in each process before the suite'),
  /** Load vitest files under the project's vitest or Vite configuration. Default: true. */
  config: option.toggle('--no-config', "leave out the project's vitest or Vite configuration"),
  /** How long loading, a setup or a call may take before it counts as hung, in seconds. Default: 300. */
  timeout: option.amount('--timeout <seconds>', 'give up on a setup or a call after this long (default: 300)'),
  ...CONTROL_OPTIONS,
  ...NOTICE_OPTION,
};
type SuiteOptions = OptionsOf<typeof SUITE_OPTIONS>;

export const BENCH_OPTIONS = {
  /** `instructions` counts them under valgrind. Default: `time`. */
  measure: option.text<Measure>('--measure <what>', 'time, or instructions counted under valgrind (default: time)'),
  /** How long to time each case, shared between its processes (default: 1), or at most to count it (default: 20). */
  seconds: option.amount(
    '--seconds <seconds>',
    'how long to time each case (default: 1), or at most to count it (default: 20)',
  ),
  ...SUITE_OPTIONS,
};
export type BenchOptions = OptionsOf<typeof BENCH_OPTIONS & typeof NOTICE_OPTION>;

export const COMPARE_OPTIONS = {
  /** The suite file to compare `file` with. Give this or `baseRef`. */
  baseFile: option.code<string>(),
  /** The git commit to compare the working tree with. */
  baseRef: option.text('--base <gitref>', 'compare the working tree with the merge base of this and HEAD'),
  /** With `baseRef`, whether to compare with its merge base with `HEAD`, and not with itself. Default: true. */
  mergeBase: option.toggle('--no-merge-base', 'compare with that commit itself'),
  /** Cases whose names contain one of these, in any letter case, may be slower or gone. */
  accept: option.texts('--accept <case>', 'let cases whose names contain this be slower or gone'),
  /** With `baseRef`, the shell command that installs and builds each checkout. Default: the project's own. */
  prepare: option.text(
    '--prepare <command>',
    "installs and builds each checkout (default: the project's own install and build)",
  ),
  /** With `baseRef`, whether each side runs its own benchmarks or both run head's. Default: `each`. */
  suite: option.text<'each' | 'head'>(
    '--suite <whose>',
    "each: a side runs its own benchmarks; head: both run head's (default: each)",
  ),
  /** With `baseRef`, globs of the benchmarks' helpers and fixtures, which go to base with head's suite. */
  suiteFiles: option.texts('--suite-files <glob>', "the benchmarks' helpers and fixtures, to go with head's suite"),
  /** `instructions` counts them under valgrind. Default: `time`. */
  measure: BENCH_OPTIONS.measure,
  /** Whether to name the functions that got slower, and keep each side's profile. Default: false. */
  profile: option.toggle('--profile', 'name the functions that got slower, and keep both .cpuprofile files'),
  /** Where to keep the profiles. Default: `profiles`. */
  profileFolder: option.text('--profile-folder <folder>', 'where to keep them (default: profiles)'),
  /** The slowdown to tolerate, as `0.05` or `'5%'`, for cases that set none. Default: 5%, or 2% of instructions. */
  threshold: option.amount(
    '--threshold <percent>',
    'the slowdown to tolerate, unless a case sets its own (default: 5%, or 2% of instructions)',
  ),
  /** The time, as on an idle machine, after which a case with no clear verdict is inconclusive. Default: 20. */
  seconds: option.amount('--seconds <seconds>', 'the time budget of each case (default: 20)'),
  /** Whether an inconclusive case makes `passed` false. Default: false. */
  strict: option.toggle('--strict', 'also fail if a case is inconclusive'),
  ...SUITE_OPTIONS,
};
export type CompareOptions<Measured extends Measure = 'time'> = OptionsOf<
  typeof COMPARE_OPTIONS & typeof NOTICE_OPTION
> & {
  measure?: Measured | undefined;
};

export const COUNTS_OPTIONS = {
  /** The JSON file of stored counts. */
  baseline: required(option.keptFile('--baseline <file>', 'the JSON file of stored counts', { writesIf: 'update' })),
  /** Store today's counts in it. Cases outside the filter keep theirs. Default: false. */
  update: option.toggle('--update', "store today's counts in the baseline"),
  ...SUITE_OPTIONS,
};
export type CountsOptions = OptionsOf<typeof COUNTS_OPTIONS & typeof NOTICE_OPTION>;

export function readSuiteOptions(options: SuiteOptions) {
  const { file = [], builtIn, define, timeout = DEFAULT_TIMEOUT_SECONDS, signal, onNotice } = options;
  const words = textsOf('file', typeof file === 'string' ? [file] : file);
  if (builtIn && words.length > 0) throw new InputError("--built-in runs shufflekit's own suite, so it takes no file");
  if (!builtIn && words.length === 0) words.push('.');
  const [filter, setup] = [textsOf('filter', options.filter), textsOf('setup', options.setup)];
  return {
    /** None for shufflekit's own suite. */
    words,
    onNotice,
    filter,
    loading: { setup, define: readDefines(define), config: options.config ?? true },
    settings: { timeoutSeconds: parseSeconds('timeout', timeout), signal },
    /** What a document keeps of these options. */
    given: {
      ...describeWords(words),
      filter,
      ...(setup.length > 0 && { setup }),
      ...(Object.keys(define ?? {}).length > 0 && { define: { ...define } }),
    },
  };
}

function describeWords(words: string[]): { file: string | undefined; files?: string[] } {
  return { file: words[0], ...(words.length > 1 && { files: words }) };
}

/** One of some words, of which the first is the default. */
export function readChoice<Word extends string>(option: string, words: readonly Word[], given?: string): Word {
  if (given === undefined) return words[0]!;
  if (words.includes(given as Word)) return given as Word;
  throw unknownName(option, String(given), words);
}

/** `5%`, `0.05` and `5` are all five percent. From 1 to 2 a bare number could as well be a ratio, and is refused. */
export function parseThreshold(given: number | string): number {
  const text = String(given).trim();
  const { value, hasSign } = parsePercentage(text);
  const isPercent = hasSign || value > 2;
  if (!isPercent && value >= 1) {
    throw new InputError(`threshold ${quote(text)} could be a percentage or a ratio: write it with a % sign`);
  }
  const threshold = isPercent ? shareOf(value) : value;
  if (!(threshold > 0 && threshold <= MOST_THRESHOLD)) {
    throw new InputError(`threshold must be like 5% or 0.05, above 0 and at most 10,000%, not ${quote(text)}`);
  }
  return threshold;
}

export function selectCases<Case extends { name: string }>(cases: readonly Case[], filter: readonly string[]): Case[] {
  const names = cases.map(({ name }) => name);
  const picked = new Set(selectNames('case', names, filter));
  return cases.filter(({ name }) => picked.has(name));
}
