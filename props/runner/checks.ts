import { InputError, quote } from '../../sim/core/input/errors.ts';
import type { PropertyFailure } from '../document.ts';
import { decodeInput, describeInput } from './inputs.ts';
import type { Ending, Pool } from './property-pool.ts';
import { BATCH_RUNS, type Batches, batchSeed, cutShort, type Finding, type Input, type Replies } from './task.ts';

export interface Checked {
  runs: number;
  /** It was interrupted. */
  isCut?: boolean;
  found?: (Finding & Pick<PropertyFailure, 'repeat'>) | undefined;
}

export async function checkValue(pool: Pool, name: string, encoded: string): Promise<Checked> {
  const ending = await pool.run({ type: 'stored', name, encoded });
  const finding = findingOf(name, ending);
  return {
    runs: 1,
    isCut: isCut(ending),
    found: finding && { ...finding, input: { ...describeInput(decodeInput(encoded)), encoded } },
  };
}

export async function checkExample(pool: Pool, name: string, index: number, input: Input): Promise<Checked> {
  const ending = await pool.run({ type: 'example', name, index });
  const finding = findingOf(name, ending);
  return { runs: 1, isCut: isCut(ending), found: finding && { input, ...finding } };
}

export async function checkBatches(pool: Pool, name: string, batches: Batches): Promise<Checked> {
  const ending = await pool.run({ type: 'batches', name, ...batches });
  const { cursor } = ending;
  const runs = cursor.get('runs');
  const finding = findingOf(name, ending);
  if (!finding) return { runs, isCut: isCut(ending) };
  const seed = batchSeed(batches.seed, batches.firstBatch + cursor.get('batch'));
  const repeat = { seed, runs: Math.min(BATCH_RUNS, batches.runs - cursor.get('batch') * BATCH_RUNS) };
  // A thread can be ended by work that any earlier input began, so only a hang is pinned on the input at hand.
  if (finding.reason !== 'hung' || cursor.phase !== 'checking') return { runs, found: { ...finding, repeat } };
  const recalled = await pool.run({ type: 'recall', name, seed, draw: cursor.get('draw') });
  return { runs: runs + 1, found: { ...finding, repeat, input: 'reply' in recalled ? recalled.reply : undefined } };
}

const isCut = (ending: Ending<unknown>): boolean => 'loss' in ending && ending.loss.reason === 'interrupted';

function findingOf(name: string, ending: Ending<Replies['batches']>): Finding | undefined {
  if ('loss' in ending) {
    const { soFar: finding, loss } = ending;
    if (finding && 'reason' in finding) return cutShort(finding, loss.message);
    return loss.reason === 'interrupted' ? undefined : { ...loss, shrinks: 0 };
  }
  const { reply } = ending;
  if (reply && 'mistake' in reply) throw new InputError(`the property ${quote(name)} ${reply.mistake}`);
  return reply;
}
