import { isAscii } from 'node:buffer';
import { BYTE_ORDER_MARK, csvText } from '../../sim/host/files/csv-text.ts';
import { type Document, kindOf, resultsIn } from '../kinds.ts';

export function csvReport(documents: Document[]): string {
  const text = csvText(recordsOf(documents));
  return isAscii(Buffer.from(text)) ? text : BYTE_ORDER_MARK + text;
}

function recordsOf(documents: Document[]): (readonly unknown[])[] {
  const results = resultsIn(documents);
  const tables = results.map((result) => kindOf(result).table(result));
  if (tables.length === 1) return [tables[0]!.columns, ...tables[0]!.rows];
  const columns = [...new Set(tables.flatMap((table) => table.columns))];
  const rows = tables.flatMap((table, index) => {
    const places = columns.map((column) => table.columns.indexOf(column));
    return table.rows.map((row) => [index, results[index]!.kind, ...places.map((place) => row[place])]);
  });
  return [['document', 'kind', ...columns], ...rows];
}
