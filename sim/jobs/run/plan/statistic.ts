/** The standard deviation, or a percentage above 0 and below 100. */
export type Statistic = 'sd' | number;

/** Reads `turns.sd`, `turns.p95` or `turns.p99.9`. An outcome that has this very name comes first. */
export function parseStatistic(name: string): { outcome: string; statistic: Statistic } | undefined {
  const [, outcome, percentage] = /^(.+)\.(?:sd|p(\d{1,2}(?:\.\d{1,9})?))$/.exec(name) ?? [];
  if (outcome === undefined || Number(percentage) === 0) return undefined;
  return { outcome, statistic: percentage === undefined ? 'sd' : Number(percentage) };
}
