import { InputError, messageOf, quote } from '../../sim/core/input/errors.ts';
import type { PropertyFailure, PropertyResult } from '../document.ts';
import { INTERRUPTED } from '../failure-text.ts';
import type { Settings } from '../options.ts';
import { decodeInput, describeInput, storedValue } from './inputs.ts';
import type { Pool, TaskEnding } from './property-pool.ts';
import { addExample, type FiledExample, storedFor, storeFile } from './store.ts';
import { BATCH_RUNS, type Batches, batchSeed, cutShort, type Finding, type Input, type Replies } from './task.ts';

interface Checked {
  runs: number;
  /** It was interrupted. */
  isCut?: boolean;
  found?: (Finding & Pick<PropertyFailure, 'repeat'>) | undefined;
}

type Found = Finding & Pick<PropertyFailure, 'repeat' | 'storeFile' | 'fromStore' | 'fromExamples'>;

// Turns grow until they take about this long, which makes the trip to a worker cost nothing.
const QUICK_TURN_SECONDS = 0.05;

/** The search for a counterexample to one property, made in turns that may overlap on several workers. */
export class Search {
  readonly name: string;
  runs = 0;
  seconds = 0;
  turnsBegun = 0;
  turnsUnderWay = 0;
  /** Why the counterexample could not be stored. */
  unstored: string | undefined;
  readonly #settings: Settings;
  readonly #untried: FiledExample[];
  readonly #examples: readonly Input[];
  #storedRuns = 0;
  #exampleRuns = 0;
  #nextBatch = 0;
  #turnRuns = BATCH_RUNS;
  #runsLeft: number;
  #found: Found | undefined;
  #foundBatch = Infinity;
  #isCut = false;
  #isStored = false;

  constructor(name: string, settings: Settings, examples: readonly Input[]) {
    this.name = name;
    this.#examples = examples;
    this.#settings = settings;
    this.#untried = storedFor(settings, name);
    this.#runsLeft = settings.runs ?? Infinity;
  }

  /** The first turn goes alone, so that examples come first and a hang costs one thread. */
  get wantsTurn(): boolean {
    return !this.#found && this.#runsLeft > 0 && (this.turnsUnderWay === 0 || this.runs > 0);
  }

  get hasFailed(): boolean {
    return this.#found !== undefined && this.turnsUnderWay === 0;
  }

  async takeTurn(pool: Pool, sliceSeconds: number | undefined): Promise<void> {
    this.turnsBegun++;
    this.turnsUnderWay++;
    const startMs = performance.now();
    if (this.#untried.length > 0) await this.#tryStored(pool);
    await this.#tryExamples(pool);
    if (!this.#found && !this.#isCut) await this.#tryNew(pool, sliceSeconds);
    this.seconds += (performance.now() - startMs) / 1000;
    this.turnsUnderWay--;
  }

  /** Ends a search that would have gone on, so that it has not passed. */
  interrupt(): void {
    this.#isCut ||= this.#runsLeft > 0;
  }

  /** Takes a failure that came after its turn. No second try would wait for it, so it is not stored. */
  failLate(finding: Finding | undefined): void {
    this.#found ??= finding && { ...finding, fromStore: false };
  }

  async save(): Promise<void> {
    const { store } = this.#settings;
    const { input, repeat, fromStore, reason } = this.#found!;
    if (store === undefined || fromStore || !input || reason === 'flaky') return;
    try {
      if (input.encoded === undefined || input.needsSeed) await addExample(store, this.name, repeat!);
      if (input.encoded !== undefined) await addExample(store, this.name, storedValue(input.shown, input.encoded));
      this.#isStored = true;
    } catch (error) {
      this.unstored = messageOf(error);
    }
  }

  result(): PropertyResult {
    const { name, runs, seconds } = this;
    const common = {
      runs,
      storedRuns: this.#storedRuns,
      ...(this.#exampleRuns > 0 && { exampleRuns: this.#exampleRuns }),
    };
    if (!this.#found)
      return {
        name,
        status: 'passed',
        ...(this.#isCut && INTERRUPTED),
        ...common,
        counterexample: null,
        timing: { seconds },
      };
    const { input, ...failure } = this.#found;
    const kept = this.#isStored ? { storeFile: storeFile(this.#settings.store!, name) } : {};
    const counterexample = input?.shown.join('\n') ?? null;
    return {
      name,
      status: 'failed',
      ...common,
      counterexample,
      failure: { ...failure, arguments: input?.shown, ...kept },
      timing: { seconds },
    };
  }

  async #tryStored(pool: Pool): Promise<void> {
    for (const example of this.#untried.splice(0)) {
      if ('moves' in example) continue;
      const { found, isCut } = await ('value' in example
        ? checkValue(pool, this.name, example.value)
        : checkBatches(pool, this.name, { ...example, firstBatch: 0 }));
      this.#isCut ||= !!isCut;
      if (isCut && !found) return;
      this.#storedRuns++;
      if (found) {
        this.#found = { ...found, fromStore: true, storeFile: example.file };
        return;
      }
    }
  }

  async #tryExamples(pool: Pool): Promise<void> {
    while (!this.#found && !this.#isCut && this.#exampleRuns < this.#examples.length) {
      const index = this.#exampleRuns++;
      const { found, isCut } = await checkExample(pool, this.name, index, this.#examples[index]!);
      this.#isCut ||= !!isCut;
      const repeat = { seed: this.#settings.seed, runs: 1 };
      if (found) this.#found = { ...found, repeat, fromStore: false, fromExamples: true };
    }
  }

  async #tryNew(pool: Pool, sliceSeconds: number | undefined): Promise<void> {
    const asked = Math.min(this.#turnRuns, this.#runsLeft);
    const batches = { seed: this.#settings.seed, firstBatch: this.#nextBatch, runs: asked, sliceSeconds };
    this.#nextBatch += Math.ceil(asked / BATCH_RUNS);
    this.#runsLeft -= asked;
    const startMs = performance.now();
    const { found, runs, isCut } = await checkBatches(pool, this.name, batches);
    this.#isCut ||= !!isCut;
    if (runs === asked && performance.now() - startMs < 1000 * QUICK_TURN_SECONDS) {
      this.#turnRuns = 2 * BATCH_RUNS * Math.ceil(asked / BATCH_RUNS);
    }
    this.#runsLeft += asked - runs;
    // The earliest batch that fails decides, and later ones are not counted, so any number of workers agree.
    if (batches.firstBatch > this.#foundBatch) return;
    if (!this.#found || sliceSeconds !== undefined) this.runs += runs;
    if (!found) return;
    if (sliceSeconds === undefined) this.runs = batches.firstBatch * BATCH_RUNS + runs;
    this.#found = { ...found, fromStore: false };
    this.#foundBatch = batches.firstBatch;
  }
}

async function checkValue(pool: Pool, name: string, encoded: string): Promise<Checked> {
  const ending = await pool.run({ type: 'stored', name, encoded });
  const finding = findingOf(name, ending);
  return {
    runs: 1,
    isCut: isCut(ending),
    found: finding && { ...finding, input: { ...describeInput(decodeInput(encoded)), encoded } },
  };
}

async function checkExample(pool: Pool, name: string, index: number, input: Input): Promise<Checked> {
  const ending = await pool.run({ type: 'example', name, index });
  const finding = findingOf(name, ending);
  return { runs: 1, isCut: isCut(ending), found: finding && { input, ...finding } };
}

async function checkBatches(pool: Pool, name: string, batches: Batches): Promise<Checked> {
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

const isCut = (ending: TaskEnding<unknown>): boolean => 'loss' in ending && ending.loss.reason === 'interrupted';

function findingOf(name: string, ending: TaskEnding<Replies['batches']>): Finding | undefined {
  if ('loss' in ending) {
    const { soFar: finding, loss } = ending;
    if (finding && 'reason' in finding) return cutShort(finding, loss.message);
    return loss.reason === 'interrupted' ? undefined : { ...loss, shrinks: 0 };
  }
  const { reply } = ending;
  if (reply && 'mistake' in reply) throw new InputError(`the property ${quote(name)} ${reply.mistake}`);
  return reply;
}
