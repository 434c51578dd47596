import { spellOut } from '../../../core/text/numbers.ts';
import { countClasses } from '../count-classes.ts';
import { TIER_CATEGORIES, TIER_COUNT } from '../evaluate/categories.ts';
import { tierOf } from '../evaluate/strength.ts';
import { rowFinder } from './pay-rows.ts';
import type { Paytable } from './paytable.ts';

/** What is probably a slip: a row that can never pay, or hands that no row pays though weaker ones are paid. */
export function findSlips(table: Paytable): string[] {
  const { cards, rules, rows } = table;
  const findRow = rowFinder(rows);
  const counts = countClasses(cards, rules, rows.length * TIER_COUNT, (strength, natural, wilds) => {
    return findRow(strength, natural, wilds) * TIER_COUNT + tierOf(strength);
  });
  const tiersOf = (row: number) => [...TIER_CATEGORIES.keys()].filter((tier) => counts[row * TIER_COUNT + tier]! > 0);
  const given = [...rows.keys()].slice(0, -1);

  const idle = given.filter((row) => tiersOf(row).length === 0).map((row) => explainIdle(table, row));
  const paidTiers = given.filter((row) => rows[row]!.hand && rows[row]!.pays > 0).flatMap(tiersOf);
  const weakest = Math.min(...paidTiers);
  const unpaid = tiersOf(rows.length - 1).filter((tier) => tier > weakest);
  if (unpaid.length === 0) return idle;
  const names = unpaid.toReversed().map((tier) => spellOut(TIER_CATEGORIES[tier]!));
  const gap = `some hands match no row and pay nothing, though ${spellOut(TIER_CATEGORIES[weakest]!)} pays`;
  return [...idle, `${gap}: ${names.join(', ')}`];
}

function explainIdle({ cards, rules, rows }: Paytable, index: number): string {
  const [matches] = countClasses(cards, rules, 2, rowFinder([rows[index]!, rows.at(-1)!]));
  const cause = matches ? 'another row takes every hand that matches it' : 'no hand of this deck matches it';
  return `row ${index + 1} (${rows[index]!.name}) can never pay: ${cause}`;
}
