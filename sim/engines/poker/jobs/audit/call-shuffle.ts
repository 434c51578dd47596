import { inspect } from 'node:util';
import { InputError, messageOf, RunError } from '../../../../core/input/errors.ts';
import { interceptMathRandom, seedMathRandom, withRealCrypto } from '../../../../core/random/math-random.ts';
import { createRandom } from '../../../../core/random/random.ts';
import { formatSeconds } from '../../../../core/text/numbers.ts';
import { onThreads, sharedCursor, TaskLost } from '../../../../host/pool.ts';
import type { Control } from '../../../../host/progress.ts';
import type { Perform } from '../../../../host/thread.ts';
import { importUserFile, userFrames } from '../../../../host/user-code/import-bundle.ts';
import { describeThrown } from '../../../../host/user-code/thrown.ts';
import { judgeTally } from '../../audit/judge.ts';
import { type DealShape, Tally } from '../../audit/tally.ts';
import type { AuditDocument, AuditTest } from '../../documents.ts';

/** Takes the numbers from 0, in order. It shuffles them in place, or returns them shuffled, or a promise of either. */
export type Shuffle = (deck: number[]) => unknown;

interface ShuffleJob {
  shape: DealShape;
  deals: number;
  seed: string;
}

interface ModuleJob extends ShuffleJob {
  names: string[];
  confidence: number;
  /** Only the first deals are wanted. */
  isCheck?: boolean;
}

interface Dealt {
  tests: AuditTest[];
  firstDeals: string;
}

const NOT_STARTED = -1;
const PROGRESS_GAP_MS = 100;
const CHECKED_DEALS = 20;

/** Audits a user's shuffle, and then loads it afresh to see whether the seed gives the same first deals. */
export async function auditModule(
  file: string,
  job: ModuleJob,
  timeoutSeconds: number,
  control: Control,
): Promise<Pick<AuditDocument, 'tests' | 'repeatable'>> {
  const { tests, firstDeals } = await dealOnThread(file, job, timeoutSeconds, control);
  const check = { ...job, deals: Math.min(job.deals, CHECKED_DEALS), isCheck: true };
  // A shuffle that fails only the second time does not repeat either, and that costs no audit.
  const again = await dealOnThread(file, check, timeoutSeconds, {}).catch(() => undefined);
  return again?.firstDeals === firstDeals ? { tests } : { tests, repeatable: false };
}

/** On a thread of its own, so that an endless loop can be ended and named. */
async function dealOnThread(
  file: string,
  job: ModuleJob,
  timeoutSeconds: number,
  { signal, onProgress }: Control,
): Promise<Dealt> {
  const { bundleUserFile } = await import('../../../../host/user-code/bundle.ts');
  const { url } = await bundleUserFile(file);
  const cursor = sharedCursor([NOT_STARTED]);
  const workers = onThreads<ModuleJob, Dealt>('sim/engines/poker/jobs/audit/call-shuffle.js', { file, url }, 1);
  const ticker = setInterval(
    () => onProgress?.({ done: Math.max(0, cursor[0]! - 1), total: job.deals }),
    PROGRESS_GAP_MS,
  );
  try {
    const stillSeconds = () => (cursor[0]! > job.deals ? Infinity : timeoutSeconds);
    return await workers.run(job, { cursor, signal, stillSeconds, attempts: 1 });
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof TaskLost)) throw error;
    const place = cursor[0]! > 0 ? `deal ${cursor[0]} of seed ${job.seed}` : `loading ${file}`;
    if (error.reason === 'crashed') throw new RunError(`${place} ended its thread: ${messageOf(error.cause)}`);
    throw new RunError(`${place} did not end within the timeout of ${formatSeconds(timeoutSeconds)}`);
  } finally {
    clearInterval(ticker);
    await workers.close();
  }
}

/** The thread's side. The cursor is the deal under way: 0 while the module loads, and one past the last afterwards. */
export default function serveAudit({ file, url }: { file: string; url: string }): Perform<ModuleJob, Dealt> {
  async function load(): Promise<Shuffle> {
    const shuffle = await importUserFile(url, file);
    if (typeof shuffle === 'function') return shuffle as Shuffle;
    throw new InputError(`${file} must have a default export that shuffles a list of numbers`);
  }
  return async (job, { cursor }) => {
    cursor[0] = 0;
    const first: string[] = [];
    const tally = await tallyShuffles(load, job, (deal) => cursor.fill(deal), first);
    cursor[0] = job.deals + 1;
    return { tests: job.isCheck ? [] : judgeTally(tally, job.names, job.confidence), firstDeals: first.join(' ') };
  };
}

/**
 * Calls a shuffle once for each deal, in order and on one thread: it may keep a generator of its own, whose copies on
 * other threads would deal the same decks again. `Math.random` follows the seed from before it is loaded.
 */
export async function tallyShuffles(
  load: () => Promise<Shuffle>,
  { shape, deals, seed }: ShuffleJob,
  beforeDeal: (deal: number) => void,
  firstDeals?: string[],
): Promise<Tally> {
  const tally = new Tally(shape);
  const fresh = [...tally.deck.keys()];
  const order = new Uint8Array(fresh.length);
  const dealt = order.subarray(0, shape.cards);
  const seen = new Uint8Array(fresh.length);
  interceptMathRandom();
  seedMathRandom(withRealCrypto(createRandom(seed)));
  try {
    const shuffle = await load();
    for (let deal = 1; deal <= deals; deal++) {
      beforeDeal(deal);
      const deck = fresh.slice();
      let result: unknown;
      try {
        result = await shuffle(deck);
      } catch (error) {
        throw new RunError(`deal ${deal}: the shuffle threw ${describeThrown(error)}`, userFrames(error));
      }
      const fault = copyDeck(result ?? deck, order, seen.fill(0));
      if (fault) throw new InputError(`deal ${deal} of seed ${seed}: ${fault}`);
      tally.add(dealt);
      if (deal <= CHECKED_DEALS) firstDeals?.push(dealt.join());
    }
  } finally {
    seedMathRandom(undefined);
  }
  return tally;
}

/** Says what is wrong, unless `result` holds each card once. */
function copyDeck(result: unknown, order: Uint8Array, seen: Uint8Array): string | undefined {
  const show = (value: unknown): string => inspect(value, { depth: 0, maxStringLength: 60, breakLength: Infinity });
  if (!Array.isArray(result) && !ArrayBuffer.isView(result)) {
    return `the shuffle returned ${show(result)}; it must return the list, or nothing`;
  }
  const cards = result as number[];
  if (cards.length !== order.length) return `the shuffle left ${cards.length} cards of ${order.length}`;
  for (let position = 0; position < order.length; position++) {
    const card = cards[position]!;
    if (!Number.isInteger(card) || card < 0 || card >= order.length) {
      return `position ${position + 1} holds ${show(card)}, which was not in the deck`;
    }
    if (seen[card]) return `card ${card} is repeated in position ${position + 1}`;
    seen[card] = 1;
    order[position] = card;
  }
  return undefined;
}
