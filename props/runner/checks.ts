import type { PropertyFailure } from '../document.ts';
import { showInput } from '../show-input.ts';
import { decodeInput } from './inputs.ts';
import { BATCH_RUNS, type Batches, batchSeed, cutShort, type Finding } from './task.ts';
import type { Loss, WatchedPool } from './watched-pool.ts';

export interface Checked {
  runs: number;
  found?: (Finding & Pick<PropertyFailure, 'repeat'>) | undefined;
}

export async function checkValue(pool: WatchedPool, name: string, encoded: string): Promise<Checked> {
  const ending = await pool.run({ type: 'stored', name, encoded });
  if ('reply' in ending) return { runs: 1, found: ending.reply };
  return { runs: 1, found: { ...findingOf(ending.loss), input: { shown: showInput(decodeInput(encoded)), encoded } } };
}

export async function checkBatches(pool: WatchedPool, name: string, batches: Batches): Promise<Checked> {
  const ending = await pool.run({ type: 'batches', name, ...batches });
  const { cursor } = ending;
  const runs = cursor.get('runs');
  const finding = 'reply' in ending ? ending.reply : findingOf(ending.loss);
  if (!finding) return { runs };
  const seed = batchSeed(batches.seed, batches.firstBatch + cursor.get('batch'));
  const repeat = { seed, runs: Math.min(BATCH_RUNS, batches.runs - cursor.get('batch') * BATCH_RUNS) };
  // A crash can come from a timer that any earlier input set, so only a hang is pinned on the input at hand.
  if (finding.reason !== 'hung' || cursor.phase !== 'checking') return { runs, found: { ...finding, repeat } };
  const recalled = await pool.run({ type: 'recall', name, seed, draw: cursor.get('draw') });
  return { runs: runs + 1, found: { ...finding, repeat, input: 'reply' in recalled ? recalled.reply : undefined } };
}

function findingOf({ finding, ...loss }: Loss): Finding {
  return finding ? cutShort(finding, loss.message) : { ...loss, shrinks: 0 };
}
