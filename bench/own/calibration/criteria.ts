import type { Verdict } from '../../gate/documents.ts';
import type { Measure } from '../../gate/options.ts';

export type Change = 'identical' | 'more work';

export interface Outcome {
  change: Change;
  verdict: Verdict;
  seconds: number;
}

export interface Finding {
  text: string;
  met: boolean;
}

/** The bounds below are out of this many comparisons of each change, and scale with any other number. */
const OUT_OF = 120;

const VERDICT_BOUNDS = {
  time: [
    { change: 'identical', verdict: 'regressed', least: 0, most: 2 },
    { change: 'identical', verdict: 'same', least: 96, most: OUT_OF },
    { change: 'more work', verdict: 'regressed', least: 114, most: OUT_OF },
  ],
  instructions: [
    { change: 'identical', verdict: 'same', least: OUT_OF, most: OUT_OF },
    { change: 'more work', verdict: 'regressed', least: OUT_OF, most: OUT_OF },
  ],
} as const;
const MOST_MEAN_SECONDS = 10;

export function assess(outcomes: readonly Outcome[], measure: Measure = 'time'): Finding[] {
  const findings = VERDICT_BOUNDS[measure].map(({ change, verdict, least, most }) => {
    const tried = outcomes.filter((outcome) => outcome.change === change);
    const count = tried.filter((outcome) => outcome.verdict === verdict).length;
    const from = Math.ceil((least * tried.length) / OUT_OF);
    const to = Math.floor((most * tried.length) / OUT_OF);
    const bound = least > 0 ? `at least ${from}` : `at most ${to}`;
    return {
      text: `${change}: ${verdict} in ${count} of ${tried.length} (${bound})`,
      met: count >= from && count <= to,
    };
  });
  if (measure === 'instructions') return findings;
  const clear = outcomes.filter(({ verdict }) => verdict !== 'inconclusive').map(({ seconds }) => seconds);
  const mean = clear.reduce((sum, seconds) => sum + seconds, 0) / clear.length;
  const times = `${mean.toFixed(1)} s on average (at most ${MOST_MEAN_SECONDS}), and ${Math.max(...clear).toFixed(1)} s`;
  const text = clear.length > 0 ? `a clear verdict took ${times} at the longest` : 'no verdict was clear';
  return [...findings, { text, met: mean <= MOST_MEAN_SECONDS }];
}
