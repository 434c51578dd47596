// Where a result came from, and how to get it again. Stored reports end with this.
import type { Environment } from '../sim/core/documents/envelope.ts';
import { flatParams } from '../sim/core/parameters/flat.ts';
import { settingText } from '../sim/core/parameters/text.ts';
import { formatCount } from '../sim/core/text/numbers.ts';

export type Fact = [name: string, value: string];

export interface Provenance {
  facts: Fact[];
  params: Fact[];
  /** Empty where there is nothing to repeat, or the outline ends with the command already. */
  commands: string[];
}

export function paramFacts(params: Record<string, unknown>): Fact[] {
  return flatParams(params).map(([name, value]) => [name, settingText(value) || '(none)']);
}

export function environmentFacts({ shufflekit, node, platform, cpu, cores, date }: Environment): Fact[] {
  return [
    ['Versions', `shufflekit ${shufflekit}, Node ${node}`],
    ['Machine', `${cpu}, ${formatCount(cores, 'core')}, ${platform}`],
    ['Date', (new Date(date).toJSON() ?? date).replace(/T(\d\d:\d\d).*Z$/, ' $1 UTC')],
  ];
}
