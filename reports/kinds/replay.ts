import type { ReplayDocument } from '../../sim/core/documents/run.ts';
import { brokenText } from '../../sim/core/model/invariant.ts';
import { formatNumber } from '../../sim/core/text/numbers.ts';
import { hasCommand, replayCommand, settingsOf } from '../commands/run-commands.ts';
import { type Kind, modelFacts, type Picture, type Table } from '../kind.ts';
import * as block from '../render/block.ts';
import { html } from '../render/html/markup.ts';
import { noReplayHtml, playerHtml } from '../render/html/player.ts';
import { type Outline, strong } from '../render/outline.ts';
import { storyBlock } from './props/game-blocks.ts';
import { own } from './run/metrics.ts';
import { settingBlocks } from './run/outline.ts';

const MOST_ITEMS = 12;

export const replay: Kind<ReplayDocument> = {
  outline: replayOutline,
  table: replayTable,
  pictures: replayPictures,
  provenance(document) {
    const { params, changed, model, modelFile } = document;
    const command = replayCommand({ ...document, model: modelFile ?? model, settings: settingsOf(params, changed) });
    return { facts: modelFacts(document), params, commands: hasCommand(document) ? [command] : [] };
  },
};

function replayPictures({ presentation }: ReplayDocument): Picture[] {
  const { takes: [take] = [], obstacle } = presentation?.footage ?? {};
  if (obstacle) return [noReplayHtml(obstacle)];
  if (!take?.film) return [];
  const player = playerHtml(take.film, `Replay of trial ${take.trial}`);
  // A match earns no tick: only some outcomes are compared, and with this trial's, never with a stored result.
  if (take.departures.length === 0) return [player];
  const names = take.departures.join(', ');
  return [player, html`<p class="verdict bad">✗ The replay differs from the trial's outcomes in: ${names}.</p>`];
}

export function replayOutline(document: ReplayDocument): Outline {
  const { model, trial, seed, params, changed, outcome, violations, contradictions = [] } = document;
  const rows = Object.entries(outcome).map(([name, value]) => [name, strong(valueText(value))]);
  const when = (name: string) => (document.brokenAt ? ` at step ${document.brokenAt[name]}` : '');
  const what = (name: string) => brokenText(name, own(document.messages, name));
  return {
    title: `${model}: trial ${trial}, seed ${seed}`,
    answer: answerOf(document),
    blocks: [
      ...settingBlocks(params, changed),
      ...(document.story ? [storyBlock(document.story)] : []),
      block.table(['outcome', 'value'], rows),
      ...violations.map((name) => block.text(`✗ Violated${when(name)}: ${what(name)}`, 'bad')),
      ...contradictions.map((text) => block.text(`✗ ${text}.`, 'bad')),
    ],
  };
}

function answerOf({ violations, contradictions, repeatable }: ReplayDocument): string {
  if (contradictions)
    return 'This is not the trial that the result counted: the model does not repeat, or has changed.';
  const caveat = repeatable === false ? ' The model does not repeat, so the result may have counted others.' : '';
  return (
    (violations.length > 0 ? 'This trial violates an invariant.' : 'The trial ran again, with these outcomes.') + caveat
  );
}

function valueText(value: ReplayDocument['outcome'][string]): string {
  if (value === null) return 'not observed';
  if (!Array.isArray(value)) return typeof value === 'number' ? formatNumber(value, 6) : String(value);
  const counts = new Map<string, number>();
  for (const item of value) counts.set(item, (counts.get(item) ?? 0) + 1);
  const items = [...counts].map(([item, count]) => (count > 1 ? `${item} (${count})` : item));
  return items.slice(0, MOST_ITEMS).join('; ') + (items.length > MOST_ITEMS ? '; …' : '') || 'none';
}

/** A row for each outcome, and for each item of a list. */
function replayTable({ model, seed, point, trial, outcome }: ReplayDocument): Table {
  return {
    columns: ['model', 'seed', 'point', 'trial', 'outcome', 'value'],
    rows: Object.entries(outcome).flatMap(([name, values]) =>
      [values].flat().map((value) => [model, seed, point, trial, name, value]),
    ),
  };
}
