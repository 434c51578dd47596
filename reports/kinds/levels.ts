import { formatCount, formatFixed } from '../../sim/core/text/numbers.ts';
import type { LevelsDocument, PathDocument } from '../../sim/engines/path/documents.ts';
import type { Kind } from '../kind.ts';
import * as block from '../render/block.ts';
import { type Block, type Cell, type Outline, right } from '../render/outline.ts';
import { commandOfPath, mapName, pathOutline, pathTable, pathWarnings, settingsText } from './path/kind.ts';
import { mapFigure } from './path/map.ts';

const MOST_PICTURES = 50;
const MOST_DETAILED = 20;

export const levels: Kind<LevelsDocument> = {
  outline: levelsOutline,
  warnings: levelsWarnings,
  table: ({ levels }) => pathTable(...levels),
  pictures({ levels }) {
    const failingFirst = levels.toSorted((a, b) => (b.failures ?? 0) - (a.failures ?? 0)).slice(0, MOST_PICTURES);
    const figures = failingFirst.flatMap((level) =>
      mapFigure(level).map((figure) => ({ ...figure, title: mapName(level) })),
    );
    return [{ figures, replacesDrawing: true }];
  },
  provenance: ({ levels }) => ({ commands: levels.slice(0, MOST_PICTURES).map(commandOfPath) }),
};

const lostIn = ({ queries }: PathDocument): number => queries.filter(({ status }) => status !== 'found').length;

export function levelsOutline(document: LevelsDocument): Outline {
  const { levels, unchecked = [] } = document;
  const failing = levels.filter((level) => lostIn(level) > 0);
  const doubted = levels.filter((level) => level.verdict === 'inconclusive');
  const rows = levels.map((level): Cell[] => {
    const { map, queries } = level;
    const routes = `${formatFixed(queries.length - (level.failures ?? lostIn(level)))} of ${formatFixed(queries.length)}`;
    const walls = new Set(map.level?.taken.filter(({ role }) => role === 'walls').map(({ name }) => name));
    return [
      mapName(level),
      `${map.width} × ${map.height}`,
      { text: routes, tone: lostIn(level) > 0 ? 'bad' : level.failures ? 'warning' : 'good' },
      [...walls].join(', '),
    ];
  });
  const passedOver = unchecked.map(({ file, level, lacks, spawns }): Block => {
    const text = `${file} ${level} has no ${lacks}`;
    if (spawns === 0) return block.text(`${text}, so there is nothing to check in it.`);
    const advice = 'Name what they must reach with --player, or check it alone with --level and --to.';
    return block.text(`${text} for its ${formatCount(spawns, 'spawn')} to reach. ${advice}`, 'warning');
  });
  const columns = ['level', right('cells'), right('have a route'), { title: 'walls are', wrap: true }] as const;
  return {
    title: `${formatCount(levels.length + unchecked.length, 'level')}: ${settingsText(levels[0]!.params)}`,
    answer: answerOf(document),
    blocks: [
      block.table(columns, rows),
      ...passedOver,
      ...[...failing, ...doubted].slice(0, MOST_DETAILED).flatMap(detailsOf),
    ],
  };
}

function answerOf({ levels, failures, verdict }: LevelsDocument): string {
  if (verdict === 'inconclusive') return `Inconclusive: the check of ${formatCount(failures, 'spawn')} is in doubt.`;
  const spawns = formatCount(levels.flatMap(({ queries }) => queries).length, 'spawn');
  const lost = levels.reduce((total, level) => total + lostIn(level), 0);
  if (lost === 0 && levels[0]!.failures === undefined) return `A path was found from ${spawns}.`;
  if (lost === 0) return `Every spawn has a route (${spawns} checked).`;
  const where = `${formatFixed(levels.filter(lostIn).length)} of ${formatCount(levels.length, 'level')}`;
  return `${formatFixed(lost)} of ${spawns} ${lost === 1 ? 'has' : 'have'} no route, in ${where}.`;
}

function detailsOf(level: PathDocument): Block[] {
  const { answer, blocks } = pathOutline(level);
  return [block.heading(mapName(level)), block.text(answer), ...blocks];
}

export function levelsWarnings({ levels }: LevelsDocument): string[] {
  return levels.flatMap((level) => pathWarnings(level).map((warning) => `${mapName(level)}: ${warning}`));
}
