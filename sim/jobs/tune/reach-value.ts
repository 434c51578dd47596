// Brings a metric to a value. It looks for a crossing along each parameter through the best point so far, and climbs
// towards the goal while there is none.
import { isOrdered } from '../vary/range.ts';
import { climb } from './climb.ts';
import { type Confirmed, confirm, type Verdict } from './confirm.ts';
import { type Bracket, bracketsIn, findCrossing } from './crossing.ts';
import { lossOf } from './goal.ts';
import { Line } from './line.ts';
import { type Reading, ranked, type Search, seemsAllowed } from './search.ts';

/** What the lines through one point showed. */
interface Sightings {
  answer?: Confirmed;
  jumps: Bracket[];
  forbidden?: true;
  misled?: true;
}

/** Undefined if fresh trials contradict the search. */
export async function reachValue(search: Search): Promise<Verdict | undefined> {
  const isOneLine = search.question.ranges.length === 1;
  const climbing = climb(search);
  for (let generation = 0; ; generation++) {
    const { done, value } = await climbing.next();
    const best = done ? value[0]! : value;
    // Lines are drawn ever more seldom: after 0, 1, 2, 4, 8, … generations.
    if (!done && (generation & (generation - 1)) !== 0) continue;
    const seen = await lookAlongLines(search, best);
    if (seen.answer) return { status: 'reached', confirmed: [seen.answer] };
    if (seen.misled) return undefined;
    if (done || (isOneLine && seen.jumps.length > 0)) return judgeNearest(search, best, seen);
  }
}

async function lookAlongLines(search: Search, { position }: Reading): Promise<Sightings> {
  const { ranges, goal } = search.question;
  const seen: Sightings = { jumps: [] };
  // Whole numbers come last, as they may step over the goal.
  for (const range of ranges.filter(isOrdered).sort((a, b) => Number(a.whole) - Number(b.whole))) {
    const line = new Line(search, position, ranges.indexOf(range), goal.aim as number);
    for (const bracket of bracketsIn(await line.scan())) {
      const crossing = await findCrossing(search, line, bracket);
      if (crossing.found === 'answer') return { ...seen, answer: crossing.confirmed };
      if (crossing.found === 'nothing') return { ...seen, misled: true };
      if (crossing.found === 'jump' && crossing.bracket.some((stop) => seemsAllowed(search, stop)))
        seen.jumps.push(crossing.bracket);
      else seen.forbidden = true;
    }
  }
  return seen;
}

/** With no crossing to be had, the nearest points are tried on fresh trials: one may yet be near enough. */
async function judgeNearest(
  search: Search,
  best: Reading,
  { jumps, forbidden }: Sightings,
): Promise<Verdict | undefined> {
  const { goal } = search.question;
  const aim = goal.aim as number;
  const missOf = ({ mean }: Reading) => lossOf(goal, mean);
  const mayFit = (reading: Reading) => missOf(reading) - reading.margin <= search.tolerance;
  const isClose = (reading: Reading) => Math.abs(missOf(reading) - search.tolerance) < reading.margin;
  const [jump] = jumps.toSorted((a, b) => Math.min(...a.map(missOf)) - Math.min(...b.map(missOf)));
  const opposite = ranked(search, search.readings).find(
    (it) => (it.mean - aim) * (best.mean - aim) < 0 && missOf(it) > search.leeway(it) && seemsAllowed(search, it),
  );
  const sides: Reading[] = jump ?? (opposite ? [best, opposite] : [best]);
  const isAmongSides = sides.some(({ position }) => String(position) === String(best.position));
  const nearest: Confirmed[] = [];
  for (const reading of [...(!isAmongSides && mayFit(best) ? [best] : []), ...ranked(search, sides)]) {
    const confirmed = await confirm(search, reading.position, isClose);
    if (!confirmed.isSound || (confirmed.meetsConstraints && missOf(confirmed) <= search.tolerance))
      return { status: 'reached', confirmed: [confirmed] };
    if (confirmed.meetsConstraints && (confirmed.mean - aim) * (reading.mean - aim) < 0) return undefined;
    if (sides.includes(reading)) nearest.push(confirmed);
  }
  const isConstrained = nearest.every((it) => !it.meetsConstraints) || (!jump && forbidden);
  const reason = isConstrained ? 'constraints' : sides.length > 1 ? 'jump' : 'outOfRange';
  return { status: 'noSolution', reason, confirmed: nearest };
}
