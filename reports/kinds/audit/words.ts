import { formatCompact, formatNumber } from '../../../sim/core/text/numbers.ts';
import { choose } from '../../../sim/engines/poker/cards/combinations.ts';
import type { AuditTest, TestName } from '../../../sim/engines/poker/documents.ts';

export const TEST_TITLES: Record<TestName, string> = {
  cards: 'Cards dealt',
  together: 'Cards dealt together',
  positions: 'Cards by position',
  neighbours: 'Neighbouring cards',
  steps: 'Order left from a fresh deck',
  categories: 'Hand categories',
  lastCards: 'Cards of the last deal',
  lastPositions: 'Moves since the last deal',
  lastSteps: 'Order left from the last deal',
  repeats: 'Repeated deals',
};

const LEAST_SHOWN_P_VALUE = 1e-6;

export function formatPValue(pValue: number): string {
  return pValue < LEAST_SHOWN_P_VALUE ? `< ${formatNumber(LEAST_SHOWN_P_VALUE)}` : formatNumber(pValue, 2);
}

export const formatSize = (bias: number): string => `${formatNumber(100 * bias, 2)}%`;

export const formatBias = (bias: number): string => `${bias > 0 ? '+' : ''}${formatSize(bias)}`;

/** The least bias that the test would catch; a span where its counts differ in how common they are. */
export function formatDetectable({ name, worst }: AuditTest, deals: number): string {
  const sizes = worst.flatMap(({ detectable }) => detectable ?? []);
  if (sizes.length === 0) return 'none';
  const { expected } = worst[0]!;
  // Of s equally likely decks, one pair of deals in s is a repeat.
  if (name === 'repeats') return `${formatCompact(choose(deals, 2) / (expected * (1 + sizes[0]!)))} seeds`;
  return [...new Set([Math.min(...sizes), Math.max(...sizes)].map(formatSize))].join(' to ');
}
