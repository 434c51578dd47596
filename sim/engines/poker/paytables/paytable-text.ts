import { OptionError } from '../../../core/input/option-error.ts';
import { mapLeaves, Written } from '../../../core/input/written.ts';
import { readYamlMap } from '../../../core/input/yaml-text.ts';
import { type CheckedTable, checkTable } from './table-options.ts';

/** Checks the YAML or JSON of a paytable. An error starts with `path` and the line. */
export function checkTableText(text: string, path: string): CheckedTable {
  const { plain, locate } = readYamlMap(text, path, {
    noun: 'paytable',
    shape: 'a paytable is a map of keys, with its rows under "pays"',
    canonicalKey: (key) => key,
  });
  try {
    return checkTable(mapLeaves(plain, (leaf) => (leaf instanceof Written ? leaf.value : leaf)));
  } catch (error) {
    throw error instanceof OptionError ? locate(error) : error;
  }
}
