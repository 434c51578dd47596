import type { EquityDocument } from '../../../sim/engines/poker/documents.ts';
import { VARIANTS } from '../../../sim/engines/poker/variants/games.ts';
import { potEvents } from '../../../sim/engines/poker/variants/pots.ts';
import { type Table, tableOf } from '../../render/table.ts';

/** A row for each player; with a breakdown, for each of a player's hands or next cards. */
export function equityTable({ players, params, method, by, trials, seed }: EquityDocument): Table {
  const question = { method, trials, seed, ...params };
  const records = players.flatMap((result, player): Record<string, unknown>[] => {
    const { range, hands = [], categories, lowCategories } = result;
    if (by) return hands.map((part) => ({ player, range, ...part, ...question }));
    return [{ player, ...result, ...question, ...categories, ...lowCategories }];
  });
  const asked = ['method', 'trials', 'seed', 'board', 'dead', 'game', 'deck', 'wild', 'jokers'];
  if (by) return tableOf(records, ['player', 'range', 'cards', 'probability', 'equity', 'low', 'high', ...asked]);
  const variant = VARIANTS[params.game];
  const first = ['player', 'range', 'combos', 'equity', 'low', 'high', 'win', 'tie', ...asked];
  const events = potEvents(variant).map(([name]) => name);
  const categories = variant.pots.flatMap((ranking) => ranking.categories(params.deck));
  return tableOf(records, [...new Set([...first, 'liveCombos', ...events, ...categories])]);
}
