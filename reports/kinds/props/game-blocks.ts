// What the report of a game's search has besides that of properties.

import { isAbsolute } from 'node:path';
import type { GameCoverage, PropertyResult, PropsDocument } from '../../../props/document.ts';
import { staleText, storyRows } from '../../../props/failure-text.ts';
import { MOST_COUNTED_MOVES, MOST_OBSERVATIONS } from '../../../props/game/explore/coverage.ts';
import { NEVER_THROWS, staysReachable } from '../../../props/game/tasks.ts';
import type { StoryStep } from '../../../sim/core/documents/story.ts';
import { valueAt } from '../../../sim/core/parameters/list.ts';
import { formatCount, formatFixed, formatNumber } from '../../../sim/core/text/numbers.ts';
import { hasChances } from '../../../sim/game/chosen-luck.ts';
import * as block from '../../render/block.ts';
import { type Block, right } from '../../render/outline.ts';

const FEW_STEPS = 5;
const MOST_NAMED_MOVES = { never: 12, rare: 3 };

/** A vitest file, for the working folder, that fails for as long as a game's bug is there. None for a list that was cut. */
export function pastedTest(
  { file, game }: PropsDocument,
  { name, counterexample, failure }: PropertyResult,
): string[] | undefined {
  if (!game || !failure?.luck || !counterexample?.endsWith(']')) return undefined;
  // No one play shows a soft-lock, so such a test would pass.
  if (failure.shortest && name.endsWith(staysReachable(''))) return undefined;
  const { seed, trial, matters } = failure.luck;
  const params = game.changed.map((name) => `${keyOf(name)}: ${JSON.stringify(valueAt(game.params, name))}`);
  const options = [
    ...(matters ? [`seed: ${JSON.stringify(seed)}`, `trial: ${trial}`, 'anyLuck: true'] : []),
    ...(params.length > 0 ? [`params: { ${params.join(', ')} }`] : []),
  ];
  const path = isAbsolute(file!) || /^\.\.?[\\/]/.test(file!) ? file : `./${file}`;
  const call = `await checkMoves(game, ${counterexample}${options.length > 0 ? `, { ${options.join(', ')} }` : ''});`;
  return [
    'import { checkMoves } from "shufflekit/props";',
    'import { test } from "vitest";',
    `import game from ${JSON.stringify(path)};`,
    '',
    `test(${JSON.stringify(name)}, async () => {`,
    ...call.split('\n').map((line) => `  ${line}`),
    '});',
  ];
}

const keyOf = (name: string): string => (/^[A-Za-z_$][\w$]*$/.test(name) ? name : JSON.stringify(name));

/** `tone` is that of the last step. */
export function storyBlock(story: readonly StoryStep[], tone?: 'bad' | 'good'): Block {
  return block.table(
    [right('step'), 'move', { title: 'what changed', wrap: true }],
    storyRows(story).map(({ cells, isBad }) => cells.map((text) => (isBad && tone ? { text, tone } : text))),
  );
}

export function witnessBlocks({ name, witness }: PropertyResult): Block[] {
  if (!witness) return [];
  const { seed = '', trial, matters } = witness.luck ?? {};
  const whose = hasChances(seed) ? 'chosen random draws' : `the random draws of trial ${trial} of seed ${seed}`;
  const luck = `${witness.shortest ? ', the fewest that can do it' : ''}${matters ? `, with ${whose}` : ''}`;
  // A story that is not whole anyway need not be long.
  const isWhole = witness.story?.length === witness.moves.length + 1;
  const story = isWhole ? witness.story : witness.story?.toSpliced(FEW_STEPS, witness.story.length - 2 * FEW_STEPS);
  return block.all(
    block.heading(name),
    block.text(`Reached in ${formatCount(witness.moves.length, 'move')}${luck}:`, 'good'),
    story && storyBlock(story, 'good'),
  );
}

export function proofBlocks({ game, states }: PropsDocument): Block[] {
  const byKey = game?.provedByKey ? ' Those with the same key() counted as one.' : '';
  const within = game?.provedWithin ? ` within maxSteps, ${formatFixed(game.provedWithin)},` : '';
  if (states !== undefined)
    return [block.text(`Every state that can be reached${within} was visited: ${formatFixed(states)} in all.${byKey}`)];
  return game?.noProof ? [block.text(`There is no proof: ${game.noProof}.`)] : [];
}

export function staleBlocks({ stale = [] }: PropertyResult): Block[] {
  return stale.map((play) => block.text(`${staleText(play)}.`, 'warning'));
}

/** A pass is worth only as much as the search saw. */
export function coverageBlocks({ game, properties, runs, seconds, states }: PropsDocument): Block[] {
  // The answer says so itself.
  if (!game || game.haltedBy === 'interrupted') return [];
  const doubts = [...new Set(properties.flatMap(({ doubt }) => doubt ?? []))].map((doubt) =>
    block.text(`Inconclusive. ${doubt}.`, 'warning'),
  );
  if (!game.coverage?.longestPlay) return doubts;
  const { plays, steps, longestPlay, observations, ranges } = game.coverage;
  const threw = properties.some(({ name, failure }) => name === NEVER_THROWS && failure);
  const sentences = [
    `${formatCount(steps, 'step')} in ${formatCount(plays, 'play')}, the longest of ${formatFixed(longestPlay)},`,
    `and ${upTo(observations, MOST_OBSERVATIONS, 'distinct observation')}.`,
    !threw && 'Nothing threw or hung.',
    states !== undefined
      ? 'These plays from the start are a check on the proof; --runs sets how many.'
      : runs !== undefined && plays < runs && `It stopped after ${seconds} s; --runs or --seconds lets it go on.`,
  ];
  const endText = (end: number | boolean) => (typeof end === 'number' ? formatNumber(end, 6) : String(end));
  const rows = ranges.map(({ name, least, most }) => [
    name || '(state)',
    least === most
      ? { text: `always ${endText(least)}`, tone: 'warning' as const }
      : `${endText(least)} to ${endText(most)}`,
  ]);
  return block.all(
    doubts,
    block.heading('What the search saw'),
    block.text(sentences.filter(Boolean).join(' ')),
    movesBlock(game.coverage),
    rows.length > 0 && block.table(['observed', 'range'], rows),
  );
}

function movesBlock({ movesOffered, movesPlayed, neverPlayed, leastPlayed }: GameCoverage): Block {
  const offered = upTo(movesOffered, MOST_COUNTED_MOVES, 'move');
  const unplayed = movesOffered - movesPlayed;
  if (unplayed > 0) {
    const named =
      neverPlayed.slice(0, MOST_NAMED_MOVES.never).join(', ') + (unplayed > MOST_NAMED_MOVES.never ? ', …' : '');
    return block.text(`Of ${offered} that came up, ${formatFixed(unplayed)} never played: ${named}.`, 'warning');
  }
  const rarest = leastPlayed
    .slice(0, MOST_NAMED_MOVES.rare)
    .map(({ move, played }) => `${move} (${formatFixed(played)})`);
  return block.text(`Of ${offered} that came up, each was played. Least often: ${rarest.join(', ')}.`);
}

function upTo(count: number, most: number, noun: string): string {
  return `${count >= most ? 'at least ' : ''}${formatCount(count, noun)}`;
}
