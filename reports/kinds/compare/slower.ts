import type { ComparedCase, Comparison, SlowerFunction } from '../../../bench/gate/documents.ts';
import { formatSeconds } from '../../../sim/core/text/numbers.ts';
import type { Block, Cell, Column } from '../../render/outline.ts';
import { formatChange } from '../bench/outline.ts';

const MOST_FUNCTIONS = 5;
const COLUMNS: Column[] = [
  { title: 'function' },
  { title: 'place' },
  { title: 'adds to a call', align: 'right' },
  { title: 'own time, base → head', optional: true },
];

/** What the profiles say of each case that is, or may be, slower. */
export function slowerBlocks(cases: ComparedCase[], { profileFolder }: Comparison): Block[] {
  if (profileFolder === undefined || cases.length === 0) return [];
  const suspects = cases.filter(
    ({ verdict, ratio }) => verdict === 'regressed' || (verdict === 'inconclusive' && ratio > 1),
  );
  return [
    ...suspects.flatMap(({ name, slower = [] }): Block[] => [
      { type: 'heading', text: `What got slower in ${name}` },
      slower.length > 0
        ? { type: 'table', columns: COLUMNS, rows: slower.slice(0, MOST_FUNCTIONS).map(row) }
        : { type: 'text', text: 'No one function gained more time than sampling can tell from noise.' },
    ]),
    { type: 'text', text: `Each side's .cpuprofile files are in ${profileFolder}.`, tone: 'quiet' },
  ];
}

function row({ name, file, line, gain, baseSeconds, headSeconds }: SlowerFunction): Cell[] {
  return [
    { text: name, tone: 'strong' },
    file === undefined ? '' : `${file}:${line}`,
    formatChange(1 + gain, 1),
    `${formatSeconds(baseSeconds)} → ${formatSeconds(headSeconds)}`,
  ];
}
