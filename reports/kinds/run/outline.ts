import type { RunDocument } from '../../../sim/core/documents/run.ts';
import { settingText } from '../../../sim/core/parameters/text.ts';
import { formatBytes, formatCompact, formatCount, formatSeconds } from '../../../sim/core/text/numbers.ts';
import { settingsOf } from '../../commands/run-commands.ts';
import type { Block, Outline } from '../../render/outline.ts';
import { answerOf } from './answer.ts';
import { checkBlocks } from './blocks/checks.ts';
import { curveBlocks } from './blocks/curves.ts';
import { doubtBlocks } from './blocks/doubts.ts';
import { fitBlocks } from './blocks/fits.ts';
import { pointBlocks } from './blocks/point-tables.ts';
import { rankingBlocks } from './blocks/ranking.ts';
import { sweepBlocks } from './blocks/sweep-table.ts';
import { tallyBlocks } from './blocks/tallies.ts';
import { exactOutline } from './exact-outline.ts';

const MOST_SETTING_CHARACTERS = 60;

export function runOutline(document: RunDocument): Outline {
  const { results, model, seed, partial } = document;
  const first = results[0]!;
  if (document.method === 'exact') return exactOutline(document, settingBlocks(first.params, document.changed));
  const size =
    formatCount(first.trials, 'trial') +
    (results.length > 1 ? ` at each of ${formatCount(results.length, 'point')}` : '');
  return {
    title: `${model}: ${size}, seed ${seed}${partial ? ' (partial: stopped early)' : ''}`,
    answer: answerOf(document),
    blocks: [
      ...settingBlocks(first.params, document.changed),
      ...(document.presentation?.notes ?? []).map((text): Block => ({ type: 'text', text, tone: 'quiet' })),
      ...(results.length > 1 ? sweepBlocks(document) : pointBlocks(document, first)),
      ...doubtBlocks(document),
      ...rankingBlocks(document),
      ...fitBlocks(document),
      ...curveBlocks(document),
      ...tallyBlocks(document),
      ...checkBlocks(document),
      { type: 'text', text: timingSentence(document), tone: 'quiet' },
    ],
  };
}

/** The parameters that were set, as one line. */
export function settingBlocks(params: unknown, names: string[]): Block[] {
  const shorten = (text: string) =>
    text.length > MOST_SETTING_CHARACTERS ? `${text.slice(0, MOST_SETTING_CHARACTERS)}…` : text;
  const settings = settingsOf(params, names).map(([name, value]) => `${name}=${shorten(settingText(value))}`);
  return settings.length > 0 ? [{ type: 'text', text: `With ${settings.join(', ')}`, tone: 'quiet' }] : [];
}

function timingSentence({ timing }: RunDocument): string {
  const { wallSeconds, workers, trialsPerSecond, resumedTrials, peakMemoryBytes } = timing;
  const resumed = resumedTrials > 0 ? `${formatCount(resumedTrials, 'trial')} came from the checkpoint. ` : '';
  if (workers === 0) return `${resumed}No new trials were run.`;
  const pace = `${formatCompact(trialsPerSecond)} trials a second, ${formatBytes(peakMemoryBytes)} at the peak`;
  return `${resumed}${formatSeconds(wallSeconds)} on ${formatCount(workers, 'worker')}: ${pace}.`;
}
