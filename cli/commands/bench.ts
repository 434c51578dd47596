import type { Command } from 'commander';
import type { Measure } from '../../bench/gate/options.ts';
import { checkCounts, compareBench, runBench } from '../../bench/index.ts';
import { benchOutline, countChecks } from '../../reports/kinds/bench.ts';
import { compareChecks, compareOutline } from '../../reports/kinds/compare.ts';
import type { Check, CheckedRun } from '../../reports/render/junit.ts';
import { InputError } from '../../sim/core/input/errors.ts';
import { checkWritable } from '../../sim/host/files/files.ts';
import { readAssignments } from '../assignments.ts';
import { despiteUnwritten, failCheck, notify } from '../exit.ts';
import { addExamples, collect } from '../help.ts';
import { addOutputOptions, emit, type OutputOptions, writeOutput } from '../output.ts';
import { withProgress } from '../progress.ts';

interface SuiteFlags extends OutputOptions {
  builtIn?: boolean;
  filter?: string[];
  timeout?: string;
  define?: string[];
  setup?: string[];
  config?: boolean;
}

interface TimeFlags extends SuiteFlags {
  measure?: Measure;
  seconds?: string;
  history?: string;
}

interface CompareFlags extends SuiteFlags {
  base?: string;
  mergeBase: boolean;
  accept?: string[];
  junit?: string;
  prepare?: string;
  measure?: Measure;
  suite?: 'each' | 'head';
  suiteFiles?: string[];
  profile?: boolean;
  profileFolder?: string;
  threshold?: string;
  seconds?: string;
  strict?: boolean;
}

interface CountsFlags extends SuiteFlags {
  baseline: string;
  update?: boolean;
  junit?: string;
}

const SUITE_FILES = 'suites or vitest benchmarks: files, folders and globs (default: the current folder)';
const JUNIT = ['--junit <file>', 'also write a JUnit XML report'] as const;
const MEASURE = ['--measure <what>', 'time, or instructions counted under valgrind (default: time)'] as const;

export default function configure(command: Command): void {
  command
    .description('Time each case of a suite in processes of its own.')
    .argument('[files...]', SUITE_FILES)
    .option(...MEASURE)
    .option('--seconds <seconds>', 'how long to time each case (default: 1), or at most to count it (default: 20)')
    .option('--history <file>', 'add this run to a JSON history, for trends')
    .hook('preSubcommand', (_, subcommand) => {
      const isGiven = (name: string) => command.getOptionValueSource(name) === 'cli';
      if (Object.keys(command.opts()).some(isGiven))
        throw new InputError(`put the options after "${subcommand.name()}"`);
    })
    .action(time);
  addSuiteOptions(command, [
    'shufflekit bench --built-in --filter path',
    'shufflekit bench examples/sorting.bench.ts --history out/history.json',
    'shufflekit bench compare --help',
  ]);

  const compareCommand = command
    .command('compare')
    .summary('compare two suites or two commits, and fail on a slowdown')
    .description(
      'Compare two suite files, or the working tree with a commit. Exits 1 if a case has regressed or is gone.',
    )
    .usage('[options] BASE HEAD\n       shufflekit bench compare [options] --base GITREF [FILES...]')
    .argument('[files...]')
    .option('--base <gitref>', 'compare the working tree with the merge base of this and HEAD')
    .option('--no-merge-base', 'compare with that commit itself')
    .option('--accept <case>', 'let cases whose names contain this be slower or gone (may repeat)', collect)
    .option('--prepare <command>', "installs and builds each checkout (default: the project's own install and build)")
    .option('--suite <whose>', "each: a side runs its own benchmarks; head: both run head's (default: each)")
    .option(
      '--suite-files <glob>',
      "the benchmarks' helpers and fixtures, to go with head's suite (may repeat)",
      collect,
    )
    .option(...MEASURE)
    .option('--profile', 'name the functions that got slower, and keep both .cpuprofile files')
    .option('--profile-folder <folder>', 'where to keep them (default: profiles)')
    .option(
      '--threshold <percent>',
      'the slowdown to tolerate, unless a case sets its own (default: 5%, or 2% of instructions)',
    )
    .option('--seconds <seconds>', 'the time budget of each case (default: 20)')
    .option('--strict', 'also fail if a case is inconclusive')
    .option(...JUNIT)
    .action(compare);
  addSuiteOptions(compareCommand, [
    'shufflekit bench compare old.bench.ts new.bench.ts --threshold 10%',
    'shufflekit bench compare --base origin/main app.bench.ts --out summary.md',
    'shufflekit bench compare --base origin/main src --suite head --measure instructions --profile',
  ]);

  const countsCommand = command
    .command('counts')
    .summary('check counts of work against a stored baseline')
    .description('Check the counts of work that cases report against a baseline. Exits 1 if any differs.')
    .argument('[files...]', SUITE_FILES)
    .requiredOption('--baseline <file>', 'the JSON file of stored counts')
    .option('--update', "store today's counts in the baseline")
    .option(...JUNIT)
    .action(count);
  addSuiteOptions(countsCommand, [
    'shufflekit bench counts examples/sorting.bench.ts --baseline out/counts.json --update',
    'shufflekit bench counts examples/sorting.bench.ts --baseline out/counts.json',
  ]);
}

function addSuiteOptions(command: Command, examples: string[]): void {
  command
    .option('--built-in', "run shufflekit's own suite")
    .option('--filter <text>', 'only the cases whose names contain this (may repeat)', collect)
    .option('--define <name=value>', 'replace a global name in the sources by JSON or a text (may repeat)', collect)
    .option('--setup <file>', 'run this in each process before the suite (may repeat)', collect)
    .option('--no-config', "leave out the project's vitest or Vite configuration")
    .option('--timeout <seconds>', 'give up on a setup or a call after this long (default: 300)');
  addExamples(addOutputOptions(command), examples);
}

function optionsOf<Flags extends SuiteFlags>({ define, json, out, ...flags }: Flags) {
  return { ...flags, define: readAssignments('--define', define), onNotice: notify };
}

async function time(file: string[], { history, ...flags }: TimeFlags): Promise<void> {
  if (history !== undefined && flags.measure === 'instructions') {
    throw new InputError('a history holds times, so --history does not go with --measure instructions');
  }
  const loadHistory = () => import('../../bench/gate/history.ts');
  if (history !== undefined) (await loadHistory()).checkHistory(history);
  const document = await withProgress('cases', (control) => runBench({ ...optionsOf(flags), ...control, file }));
  await emit(document, benchOutline, flags);
  if (history === undefined) return;
  await (await loadHistory()).appendToHistory(history, document);
  notify(`Added this run to ${history}`);
}

async function compare(files: string[], { base: baseRef, junit, ...flags }: CompareFlags): Promise<void> {
  if (baseRef === undefined && files.length !== 2) {
    throw new InputError('give two suite files (BASE HEAD), or --base GITREF and any number');
  }
  if (junit !== undefined) checkWritable(junit);
  const sides = baseRef === undefined ? { baseFile: files[0], file: files[1] } : { baseRef, file: files };
  const document = await withProgress('cases', (control) =>
    compareBench({ ...optionsOf(flags), ...control, ...sides }),
  );
  await emit(document, compareOutline, flags);
  await writeJunit(junit, 'bench compare', compareChecks(document), document);
  if (!document.passed) failCheck();
}

async function count(file: string[], { junit, ...flags }: CountsFlags): Promise<void> {
  if (junit !== undefined) checkWritable(junit);
  const document = await withProgress('cases', (control) =>
    despiteUnwritten(checkCounts({ ...optionsOf(flags), ...control, file })),
  );
  await emit(document, benchOutline, flags);
  await writeJunit(junit, 'bench counts', countChecks(document), document);
  if (!document.passed) failCheck();
}

async function writeJunit(path: string | undefined, name: string, checks: Check[], run: CheckedRun): Promise<void> {
  if (path === undefined) return;
  await writeOutput(path, async () => (await import('../../reports/render/junit.ts')).checksToJunit(name, checks, run));
}
