import { describeEnvironment } from '../../../host/installation.ts';
import { type CountOptions, countHands, parseHandSize } from '../count-hands.ts';
import type { CountDocument } from '../documents.ts';
import { parseRules } from '../variants/rules.ts';

export async function countCategories(options: CountOptions = {}): Promise<CountDocument> {
  const startMs = performance.now();
  const { wild, jokers, deck } = parseRules(options);
  const params = { cards: parseHandSize(options.cards), wild, jokers, deck };
  return {
    format: 1,
    kind: 'count',
    params,
    ...countHands(params),
    timing: { wallSeconds: (performance.now() - startMs) / 1000 },
    environment: describeEnvironment(),
  };
}
