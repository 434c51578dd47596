import { BENCH_OPTIONS, COMPARE_OPTIONS, COUNTS_OPTIONS } from '../../bench/gate/options.ts';
import { checkCounts, compareBench, runBench } from '../../bench/index.ts';
import { benchOutline, countChecks } from '../../reports/kinds/bench.ts';
import { compareChecks, compareOutline } from '../../reports/kinds/compare.ts';
import type { Check, CheckedRun } from '../../reports/render/junit.ts';
import { InputError } from '../../sim/core/input/errors.ts';
import { option } from '../../sim/core/input/options.ts';
import { defineCommand } from '../command.ts';
import { despiteUnwritten, failCheck, notify } from '../exit.ts';
import { emit, JUNIT_OPTION, writeOutput } from '../output.ts';
import { withProgress } from '../progress.ts';

const compare = defineCommand({
  description:
    'Compare two suite files, or the working tree with a commit. Exits 1 if a case has regressed or is gone.',
  examples: [
    'shufflekit bench compare old.bench.ts new.bench.ts --threshold 10%',
    'shufflekit bench compare --base origin/main app.bench.ts --out summary.md',
    'shufflekit bench compare --base origin/main src --suite head --measure instructions --profile',
  ],
  usage: '[options] BASE HEAD\n       shufflekit bench compare [options] --base GITREF [FILES...]',
  options: { ...COMPARE_OPTIONS, file: option.texts('[files...]', ''), ...JUNIT_OPTION },
  async run({ file: files = [], junit, ...options }, output) {
    if (options.baseRef === undefined && files.length !== 2) {
      throw new InputError('give two suite files (BASE HEAD), or --base GITREF and any number');
    }
    const sides = options.baseRef === undefined ? { baseFile: files[0], file: files[1] } : { file: files };
    const document = await withProgress('cases', (control) =>
      compareBench({ ...options, ...sides, ...control, onNotice: notify }),
    );
    await emit(document, compareOutline, output);
    await writeJunit(junit, 'bench compare', compareChecks(document), document);
    if (!document.passed) failCheck();
  },
});

const counts = defineCommand({
  description: 'Check the counts of work that cases report against a baseline. Exits 1 if any differs.',
  examples: [
    'shufflekit bench counts examples/sorting.bench.ts --baseline out/counts.json --update',
    'shufflekit bench counts examples/sorting.bench.ts --baseline out/counts.json',
  ],
  options: { ...COUNTS_OPTIONS, ...JUNIT_OPTION },
  async run({ junit, ...options }, output) {
    const document = await withProgress('cases', (control) =>
      despiteUnwritten(checkCounts({ ...options, ...control, onNotice: notify })),
    );
    await emit(document, benchOutline, output);
    await writeJunit(junit, 'bench counts', countChecks(document), document);
    if (!document.passed) failCheck();
  },
});

export const bench = defineCommand({
  description: 'Time each case of a suite in processes of its own.',
  examples: [
    'shufflekit bench --built-in --filter path',
    'shufflekit bench examples/sorting.bench.ts --history out/history.json',
    'shufflekit bench compare --help',
  ],
  options: {
    ...BENCH_OPTIONS,
    history: option.keptFile('--history <file>', 'add this run to a JSON history, for trends'),
  },
  subcommands: {
    compare: ['compare two suites or two commits, and fail on a slowdown', compare],
    counts: ['check counts of work against a stored baseline', counts],
  },
  async run({ history, ...options }, output) {
    if (history !== undefined && options.measure === 'instructions') {
      throw new InputError('a history holds times, so --history does not go with --measure instructions');
    }
    const loadHistory = () => import('../../bench/gate/history.ts');
    if (history !== undefined) (await loadHistory()).checkHistory(history);
    const document = await withProgress('cases', (control) => runBench({ ...options, ...control, onNotice: notify }));
    await emit(document, benchOutline, output);
    if (history === undefined) return;
    await (await loadHistory()).appendToHistory(history, document);
    notify(`Added this run to ${history}`);
  },
});

async function writeJunit(path: string | undefined, name: string, checks: Check[], run: CheckedRun): Promise<void> {
  if (path === undefined) return;
  await writeOutput(path, async () => (await import('../../reports/render/junit.ts')).checksToJunit(name, checks, run));
}
