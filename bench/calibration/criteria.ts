import type { Verdict } from '../documents.ts';

export type Change = 'identical' | '15% more';

export interface Outcome {
  change: Change;
  verdict: Verdict;
  seconds: number;
}

export interface Finding {
  text: string;
  met: boolean;
}

/** The bounds below are out of this many comparisons of each change, and scale with a shorter run. */
export const FULL_COMPARISONS = 120;

const VERDICT_BOUNDS = [
  { change: 'identical', verdict: 'regressed', least: 0, most: 2 },
  { change: 'identical', verdict: 'same', least: 96, most: FULL_COMPARISONS },
  { change: '15% more', verdict: 'regressed', least: 114, most: FULL_COMPARISONS },
] as const;
const MOST_MEAN_SECONDS = 10;

export function assess(outcomes: readonly Outcome[]): Finding[] {
  const findings = VERDICT_BOUNDS.map(({ change, verdict, least, most }) => {
    const tried = outcomes.filter((outcome) => outcome.change === change);
    const count = tried.filter((outcome) => outcome.verdict === verdict).length;
    const from = Math.ceil((least * tried.length) / FULL_COMPARISONS);
    const to = Math.floor((most * tried.length) / FULL_COMPARISONS);
    const bound = least > 0 ? `at least ${from}` : `at most ${to}`;
    return {
      text: `${change}: ${verdict} in ${count} of ${tried.length} (${bound})`,
      met: count >= from && count <= to,
    };
  });
  const clear = outcomes.filter(({ verdict }) => verdict !== 'inconclusive').map(({ seconds }) => seconds);
  const mean = clear.reduce((sum, seconds) => sum + seconds, 0) / clear.length;
  const times = `${mean.toFixed(1)} s on average (at most ${MOST_MEAN_SECONDS}), and ${Math.max(...clear).toFixed(1)} s`;
  const text = clear.length > 0 ? `a clear verdict took ${times} at the longest` : 'no verdict was clear';
  return [...findings, { text, met: mean <= MOST_MEAN_SECONDS }];
}
