import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { PropsDocument } from '../../props/document.ts';
import type { DemoDocument } from '../../reports/kinds/demo.ts';
import type { Result } from '../../reports/kinds.ts';
import { describeEnvironment, PACKAGE_ROOT } from '../../sim/host/installation.ts';
import { WORKERS_OPTION } from '../../sim/jobs/job.ts';
import { type RunOptions, TRIAL_OPTIONS } from '../../sim/jobs/run/options.ts';
import { defineCommand } from '../command.ts';
import { EXIT, interruptSignal, notify } from '../exit.ts';
import { checkOutputFile, extensionOf, jsonText, type OutputOptions, printOutline, writeReports } from '../output.ts';
import { print } from '../standard-output.ts';
import { CHECKS, type Check, STOPS } from '../tour.ts';
import { runModel } from './simulate.ts';

const DEFAULT_PAGE = 'out/demo.html';

export const demo = defineCommand({
  description: `Take the tour: poker deals, zombie swarms, a proof and a hunt for a bug. Without --out it writes ${DEFAULT_PAGE}.`,
  examples: ['shufflekit demo --seed 42 --out tour.html'],
  options: { seed: TRIAL_OPTIONS.seed, ...WORKERS_OPTION },
  run: tour,
});

async function tour(
  { seed, workers }: Pick<RunOptions, 'seed' | 'workers'>,
  { json, out = [DEFAULT_PAGE] }: OutputOptions,
): Promise<void> {
  out.forEach(checkOutputFile);
  const { outlineOf } = await import('../../reports/kinds.ts');
  const announce = (index: number, title: string) => notify(`[${index + 1}/${STOPS.length + CHECKS.length}] ${title}…`);
  // The page has the rest.
  function printBriefly(result: Result): void {
    if (json) return;
    const { blocks, ...outline } = outlineOf(result);
    const end = blocks.findIndex(
      (block, index) => block.type === 'table' && (result.kind !== 'props' || !result.failed || index > 0),
    );
    printOutline({ ...outline, blocks: blocks.slice(0, end + 1) });
    print('\n');
  }

  const document: DemoDocument = { format: 1, kind: 'demo', runs: [], environment: describeEnvironment() };
  for (const [index, { title, options, words }] of STOPS.entries()) {
    announce(index, title);
    const run = await runModel({ ...options, workers, seed: seed ?? document.runs[0]?.seed });
    document.runs.push(run.partial ? run : { ...run, title, presentation: { ...run.presentation, ...words?.(run) } });
    printBriefly(document.runs.at(-1)!);
    if (interruptSignal().aborted) break;
  }
  for (const [index, check] of CHECKS.entries()) {
    if (interruptSignal().aborted) break;
    announce(STOPS.length + index, check.title);
    document[check.field] = await checkExample(check, document.runs[0]!.seed, workers);
    printBriefly(document[check.field]!);
  }
  if (json) print(jsonText(document));
  await writeReports([document], out, { title: 'The shufflekit tour' });
  const page = out.find((path) => extensionOf(path) === '.html');
  if (page && process.exitCode !== EXIT.couldNotFinish)
    notify(`For charts and replays, open ${pathToFileURL(page).href}`);
}

/** The bug is planted, so finding it fails no check. */
async function checkExample(
  { title, example, options, headline }: Check,
  seed: string,
  workers: RunOptions['workers'],
): Promise<PropsDocument> {
  const { runProps } = await import('../../props/run-props.ts');
  const file = relative('', join(PACKAGE_ROOT, example));
  const document = await runProps({ ...options, file, seed, workers, signal: interruptSignal() });
  const answer = headline(document);
  if (!answer) return { ...document, title };
  // Beside a proof or a bug, how much the random plays saw would only mislead.
  return { ...document, title, headline: answer, game: { ...document.game!, coverage: undefined, noProof: undefined } };
}
