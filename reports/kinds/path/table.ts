import type { PathDocument } from '../../../sim/engines/path/documents.ts';
import { type Table, tableOf } from '../../render/table.ts';

export function pathTable(...documents: PathDocument[]): Table {
  const records = documents.flatMap(({ map, params, queries }) =>
    queries.map(({ from, to, spawn, ...query }) => {
      const ends = { fromX: from.x, fromY: from.y, toX: to.x, toY: to.y };
      return {
        map: map.file,
        algorithm: params.algorithm,
        ...ends,
        ...query,
        level: map.level?.name,
        spawn: spawn?.name,
      };
    }),
  );
  const asked = ['map', 'algorithm', 'line', 'fromX', 'fromY', 'toX', 'toY'] as const;
  const named = (['level', 'spawn', 'doubt'] as const).filter((key) =>
    records.some((record) => record[key] !== undefined),
  );
  return tableOf(records, [...asked, 'status', 'cost', 'iterations', 'expected', 'matches', ...named]);
}
