import { parsePercentage, parseSeconds, shareOf } from '../../sim/core/input/amount.ts';
import { InputError, quote } from '../../sim/core/input/errors.ts';
import { matchesFilter } from '../../sim/core/input/matches-filter.ts';
import { unknownName } from '../../sim/core/input/unknown-name.ts';
import type { Control } from '../../sim/host/progress.ts';
import { readDefines } from './suites/defines.ts';

const DEFAULT_TIMEOUT_SECONDS = 300;
const MOST_THRESHOLD = 100;

export const MEASURES = ['time', 'instructions'] as const;
export type Measure = (typeof MEASURES)[number];

export interface SuiteOptions extends Control {
  /** A suite file, a folder of them or a glob, or a list of those. Default: the current folder. */
  file?: string | readonly string[] | undefined;
  /** Run shufflekit's own suite, in place of any file. Default: false. */
  builtIn?: boolean | undefined;
  /** Global names to replace in the suite's sources, each by a value in JSON or else a text. */
  define?: Readonly<Record<string, string>> | undefined;
  /** Files to run in each process before the suite is loaded. */
  setup?: readonly string[] | undefined;
  /** Load vitest files under the project's vitest or Vite configuration. Default: true. */
  config?: boolean | undefined;
  /** Only the cases whose names contain one of these, in any letter case. Default: all. */
  filter?: readonly string[] | undefined;
  /** How long loading, a setup or a call may take before it counts as hung, in seconds. Default: 300. */
  timeout?: number | string | undefined;
  /** Receives remarks on the preparation. */
  onNotice?: ((message: string) => void) | undefined;
}

export interface BenchOptions extends SuiteOptions {
  /** `instructions` counts them under valgrind. Default: `time`. */
  measure?: Measure | undefined;
  /** How long to time each case, shared between its processes (default: 1), or at most to count it (default: 20). */
  seconds?: number | string | undefined;
}

export interface CountsOptions extends SuiteOptions {
  /** The JSON file of stored counts. */
  baseline: string;
  /** Store today's counts in it. Cases outside the filter keep theirs. Default: false. */
  update?: boolean | undefined;
}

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

export function textsOf(option: string, given: readonly string[] = []): string[] {
  if (Array.isArray(given) && given.every((part) => typeof part === 'string')) return [...given];
  throw new InputError(`${option} must be a list of texts`);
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

/** The cases that a filter picks. A part of it that matches nothing is refused: that gate could never fail. */
export function selectCases<Case extends { name: string }>(cases: readonly Case[], filter: readonly string[]): Case[] {
  const names = cases.map(({ name }) => name);
  const unmatched = filter.find((part) => !names.some((name) => matchesFilter(name, [part])));
  if (unmatched !== undefined) throw unknownName('case', unmatched, names);
  return cases.filter(({ name }) => matchesFilter(name, filter));
}
