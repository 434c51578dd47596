import { type PathDocument, pathDocumentSchema } from '../../../sim/engines/path/documents.ts';
import { shellCommand } from '../../commands/shell-command.ts';
import type { Kind } from '../../kind.ts';
import { paramFacts } from '../../provenance.ts';
import { pathOutline, pathWarnings } from './outline.ts';
import { pathTable } from './table.ts';

export const path: Kind<PathDocument> = {
  schema: pathDocumentSchema,
  outline: pathOutline,
  warnings: pathWarnings,
  table: pathTable,
  pictures: async (document) => (await import('./figures.ts')).pathFigures(document),
  provenance: (document) => ({ params: paramFacts(document.params), commands: [commandOfPath(document)] }),
};

export function commandOfPath({ map, scenarioFile, queries, params, failures }: PathDocument): string {
  const { from, to, spawn } = queries[0]!;
  // Several queries without a query file start from the map's own spawns.
  const ends = [
    ...(queries.length > 1 || spawn ? [] : ['--from', `${from.x},${from.y}`]),
    ...(map.player ? [] : ['--to', `${to.x},${to.y}`]),
  ];
  const { walls, notWalls, player, spawns, level, cellSize } = params;
  const ofLevel = Object.entries({ walls, 'not-walls': notWalls, player, spawns, level, 'cell-size': cellSize });
  return shellCommand([
    ...['path', map.file, ...(scenarioFile === undefined ? ends : ['--scen', scenarioFile])],
    ...['--algorithm', params.algorithm],
    ...(params.maxIterations === null ? [] : ['--max-iterations', params.maxIterations]),
    ...(params.bodySize > 1 ? ['--body-size', params.bodySize] : []),
    ...(params.moves === 4 ? ['--moves', 4] : []),
    ...(params.partial ? ['--partial'] : []),
    ...ofLevel.flatMap(([flag, value]) => (value === undefined ? [] : [`--${flag}`, String(value)])),
    ...(failures === undefined ? [] : ['--check']),
  ]);
}
