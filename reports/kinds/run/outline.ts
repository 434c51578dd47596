import type { RunDocument } from '../../../sim/core/documents/run.ts';
import { settingText } from '../../../sim/core/parameters/text.ts';
import { formatBytes, formatCompact, formatCount, formatSeconds } from '../../../sim/core/text/numbers.ts';
import { settingsOf } from '../../commands/run-commands.ts';
import * as block from '../../render/block.ts';
import type { Block, Outline } from '../../render/outline.ts';
import { answerOf } from './answer.ts';
import { expectationBlocks, invariantBlocks, targetBlocks } from './blocks/checks.ts';
import { curveBlocks } from './blocks/curves.ts';
import { doubtBlocks } from './blocks/doubts.ts';
import { fitBlocks } from './blocks/fits.ts';
import { moveBlocks } from './blocks/moves.ts';
import { distributionBlocks, pointBlocks } from './blocks/point-tables.ts';
import { rankingBlocks } from './blocks/ranking.ts';
import { samplingNotes } from './blocks/sampling.ts';
import { sweepBlocks } from './blocks/sweep-table.ts';
import { tallyBlocks } from './blocks/tallies.ts';

const MOST_SETTING_CHARACTERS = 60;

/** An exact run has the tables of a sampled one, less what speaks of sampling, and with whole distributions. */
export function runOutline(document: RunDocument): Outline {
  const { results, changed, presentation } = document;
  const isExact = document.method === 'exact';
  const [expectations, tallies] = [expectationBlocks(document), tallyBlocks(document)];
  return {
    title: `${document.model}: ${sizeText(document)}`,
    answer: answerOf(document),
    blocks: block.all(
      settingBlocks(results[0]!.params, changed),
      samplingNotes(document, presentation?.notes ?? []),
      results.length > 1 ? sweepBlocks(document) : pointBlocks(document, results[0]!),
      doubtBlocks(document),
      rankingBlocks(document),
      !isExact && fitBlocks(document),
      moveBlocks(document),
      curveBlocks(document),
      isExact ? [expectations, distributionBlocks(document), tallies] : [tallies, expectations, targetBlocks(document)],
      invariantBlocks(document),
      block.text(footnote(document), 'quiet'),
    ),
  };
}

function sizeText({ results, method, seed, partial }: RunDocument): string {
  const points = (lead: string) => (results.length > 1 ? ` ${lead} ${formatCount(results.length, 'point')}` : '');
  const states = results.reduce((sum, it) => sum + (it.states ?? 0), 0);
  const paths = results.reduce((sum, it) => sum + (it.states ? 0 : it.trials), 0);
  const work = [states && formatCount(states, 'state'), paths && formatCount(paths, 'path')].filter(Boolean);
  if (method === 'exact') return `exact, from ${work.join(' and ')}${points('at')}`;
  return `${formatCount(results[0]!.trials, 'trial')}${points('at each of')}, seed ${seed}${partial ? ' (partial: stopped early)' : ''}`;
}

/** The parameters that were set, as one line. */
export function settingBlocks(params: unknown, names: string[]): Block[] {
  const shorten = (text: string) =>
    text.length > MOST_SETTING_CHARACTERS ? `${text.slice(0, MOST_SETTING_CHARACTERS)}…` : text;
  const settings = settingsOf(params, names).map(([name, value]) => `${name}=${shorten(settingText(value))}`);
  return settings.length > 0 ? [block.text(`With ${settings.join(', ')}`, 'quiet')] : [];
}

function footnote({ results, timing, method }: RunDocument): string {
  const pace = `: ${formatCompact(timing.trialsPerSecond)} trials a second, ${formatBytes(timing.peakMemoryBytes)} at the peak`;
  if (method !== 'exact') return workText(timing, pace);
  const hasNulls = results.some(({ metrics, trials }) => Object.values(metrics).some(({ n }) => n < trials));
  const differences = results.length > 1 ? 'Differences are from the first point. ' : '';
  return `${differences}${hasNulls ? 'A mean covers the paths on which its outcome is not null. ' : ''}${workText(timing)}`;
}

/** The time that a run or a study took. `more` ends the sentence. */
export function workText(timing: Record<'wallSeconds' | 'workers' | 'resumedTrials', number>, more = ''): string {
  const { wallSeconds, workers, resumedTrials } = timing;
  const resumed = resumedTrials > 0 ? `${formatCount(resumedTrials, 'trial')} came from the checkpoint. ` : '';
  if (workers === 0) return `${resumed}No new trials were run.`;
  return `${resumed}${formatSeconds(wallSeconds)} on ${formatCount(workers, 'worker')}${more}.`;
}
