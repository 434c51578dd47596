import { formatCompact, formatSeconds } from '../sim/core/text/numbers.ts';
import type { Control, Progress } from '../sim/host/progress.ts';
import { interruptSignal, notify } from './exit.ts';

const QUIET_START_SECONDS = 0.3;
const FIRST_LINE_SECONDS = 5;
const LONGEST_LINE_GAP_SECONDS = 60;
const SETTLING_SECONDS = 1;
const BAR_COLUMNS = 24;

/** Runs `work` with Ctrl-C wired up, and its progress on standard error: a bar on a terminal, sparse lines elsewhere. */
export async function withProgress<T>(unit: string, work: (control: Control) => Promise<T>): Promise<T> {
  const bar = process.stderr.isTTY ? await createBar() : undefined;
  const startMs = performance.now();
  let first: { done: number; ms: number } | undefined;
  let nextLineSeconds = FIRST_LINE_SECONDS;

  function onProgress({ done, total }: Progress): void {
    // Rates count from the first report, so that start-up and resumed work do not distort them.
    first ??= { done, ms: performance.now() };
    const seconds = (performance.now() - startMs) / 1000;
    if (seconds < (bar ? QUIET_START_SECONDS : nextLineSeconds) || done <= first.done) return;
    const rate = ((done - first.done) * 1000) / (performance.now() - first.ms);
    const amount = `${Math.floor((100 * done) / total)}%  ${formatCompact(done)} of ${formatCompact(total)} ${unit}`;
    // The first moments are mostly warming up, and would promise far too long a wait.
    const isSettled = performance.now() - first.ms > 1000 * SETTLING_SECONDS;
    const pace = `  ${formatCompact(rate)}/s  ${formatSeconds(Math.ceil((total - done) / rate))} left`;
    const status = amount + (isSettled ? pace : '');
    if (!bar) notify(status);
    else if (bar.isActive) bar.update(done / total, { status });
    else bar.start(1, done / total, { status });
    nextLineSeconds = seconds + Math.min(seconds, LONGEST_LINE_GAP_SECONDS);
  }

  try {
    return await work({ signal: interruptSignal(), onProgress });
  } finally {
    bar?.stop();
  }
}

async function createBar() {
  const { SingleBar, Presets } = await import('cli-progress');
  const options = { format: '{bar} {status}', barsize: BAR_COLUMNS, clearOnComplete: true, linewrap: true };
  return new SingleBar(options, Presets.shades_classic);
}
