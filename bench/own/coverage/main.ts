// npm run study:coverage [-- [RUNS] [NAME…]]: how often the intervals mislead. Exits 1 if that is more often than they may.
import { formatNumber, formatPercent } from '../../../sim/core/text/numbers.ts';
import { BALANCE } from './balance.ts';
import { repeat, seeded } from './repeat.ts';
import { SEARCHES } from './searches.ts';
import { STUDIES } from './studies.ts';

const given = process.argv.slice(2);
const runs = Number(given[0]) ? Number(given.shift()) : undefined;

for (const study of [...STUDIES.map(seeded), ...SEARCHES, ...BALANCE]) {
  if (given.length > 0 && !given.some((word) => study.name.startsWith(word))) continue;
  const shares = await repeat(study, runs ?? study.runs);
  const passes = Object.entries(study.most).every(([event, most]) => shares[event]! <= most);
  const figures = Object.entries(shares).map(
    ([event, share]) => `${event} ${event === 'trials' ? formatNumber(share) : formatPercent(share).padStart(6)}`,
  );
  console.log(`${passes ? '✓' : '✗'} ${study.name.padEnd(52)} ${figures.join('   ')}`);
  if (!passes) process.exitCode = 1;
}
