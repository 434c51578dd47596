// Why each spawn without a route has none, and what to try.

import { formatCount, formatFixed } from '../../../sim/core/text/numbers.ts';
import type { PathDocument, PathQuery } from '../../../sim/engines/path/documents.ts';
import type { Block } from '../../render/outline.ts';

const MOST_NAMED = 20;

export function failureBlocks(document: PathDocument): Block[] {
  const { map, queries, params, widestBody } = document;
  const lost = map.sketch ? queries.filter(({ status }) => status !== 'found') : [];
  const named = lost.slice(0, MOST_NAMED).map((query): Block => {
    const { x, y } = query.spawn ?? query.from;
    return {
      type: 'text',
      text: `${query.spawn?.name ?? 'The start'} at ${x},${y} ${causeOf(query, document)}.`,
      tone: 'bad',
    };
  });
  const advice = [
    lost.length > MOST_NAMED && `${formatFixed(lost.length - MOST_NAMED)} more are in the JSON.`,
    widestBody &&
      `A body of ${params.bodySize} × ${params.bodySize} is too wide here. With --body-size ${widestBody} nothing is cut off: use that, or widen the gaps.`,
    map.level &&
      !widestBody &&
      lost.some(({ stuck, sealed }) => stuck ?? sealed) &&
      'If the game has room there, check what was taken for walls, or try a smaller --cell-size: a thin wall takes a whole cell.',
  ];
  const doubts = [...new Set(queries.flatMap(({ doubt }) => doubt ?? []))].map((text): Block => {
    const doubted = queries.filter(({ doubt }) => doubt === text);
    const { spawn, from } = doubted[0]!;
    const first = `${spawn?.name ?? 'the start'} at ${(spawn ?? from).x},${(spawn ?? from).y}`;
    const rest = doubted.length > 1 ? ` and ${formatFixed(doubted.length - 1)} more` : '';
    return { type: 'text', text: `For ${first}${rest}, ${text}.`, tone: 'warning' };
  });
  return [...named, ...doubts, ...advice.flatMap((text): Block[] => (text ? [{ type: 'text', text }] : []))];
}

function causeOf({ sealed, stuck, iterations }: PathQuery, { map, params }: PathDocument): string {
  const goal = map.player ? 'the player' : 'the goal';
  if (stuck) {
    const fault = stuck.isInWall ? 'is in a wall' : 'has no room for the body';
    return stuck.end === 'from' ? fault : `has no route, as ${goal} ${fault}`;
  }
  if (!sealed) return `has a route, but the search gave up at its cap of ${formatCount(iterations, 'node')}`;
  const { around, cells, left, top, right, bottom } = sealed;
  const size = params.bodySize > 1 ? '' : ` of ${formatCount(cells, 'cell')}`;
  const region = `is sealed in a region${size}, from ${left},${top} to ${right},${bottom}`;
  return around === 'from' ? region : `has no route, as ${goal} ${region}`;
}
