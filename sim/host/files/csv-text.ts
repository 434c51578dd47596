import { stringify } from 'csv-stringify/sync';

/** Records as CSV. Text that a spreadsheet would run gets a leading `'`; negative numbers stay numbers. */
export function csvText(records: readonly (readonly unknown[])[]): string {
  return stringify(records as unknown[][], {
    quoted_match: /[\r\n]/,
    escape_formulas: true,
    cast: { boolean: String },
  });
}

/**
 * Starts a file that is not plain ASCII, which Excel would otherwise read as Windows-1252. Other files go without,
 * since tools such as awk take it for part of the first name.
 */
export const BYTE_ORDER_MARK = '\uFEFF';
