// Puts the store under tests that call fast-check themselves. `fc.assert` cannot be replaced for a package that imports
// it, as @fast-check/vitest does, but every property goes through the methods of one or two classes. So stored inputs
// take the place of the first that are generated, and fast-check runs them with the test's own hooks and settings.
import type { Value } from 'fast-check';
import type { Property } from '../define-props.ts';
import type { FastCheck } from './fast-checks.ts';
import { decodeInput, describeInput, storedValue } from './inputs.ts';
import { snapshot } from './snapshot.ts';
import { addExample, readExamples, type StoredExample, storeFile } from './store.ts';
import { BATCH_RUNS, batchSeed, type Input } from './task.ts';

type Verdict = Awaited<ReturnType<Property['run']>>;

/** What one property of a test has done. */
class Ledger {
  readonly folder: string;
  readonly name: string;
  /** New inputs that passed. */
  runs = 0;
  /** The smallest so far. */
  failing: Input | undefined;
  untried: StoredExample[] = [];
  /** The place of the latest input among those of its seed. */
  draw = -1;
  /** While a stored input is at hand, the one whose place it took. */
  displaced: Value<unknown> | undefined;
  hasChecked = false;

  constructor(folder: string, name: string) {
    this.folder = folder;
    this.name = name;
  }

  /** Stores the failure that fast-check reported in `message`, and says where it is. */
  async keep(message: string): Promise<string | undefined> {
    const { folder, name, failing, draw } = this;
    if (!failing) return undefined;
    if (this.displaced) return `This counterexample was stored in ${storeFile(folder, name)}.`;
    const seed = /\{ seed: (-?\d+), path: /.exec(message)?.[1];
    if (failing.encoded !== undefined) await addExample(folder, name, storedValue(failing.shown, failing.encoded));
    else if (seed === undefined || draw < 0) return undefined;
    else
      await addExample(folder, name, {
        seed: batchSeed(seed, Math.floor(draw / BATCH_RUNS)),
        runs: (draw % BATCH_RUNS) + 1,
      });
    return `The counterexample is kept in ${storeFile(folder, name)}.`;
  }
}

/** The properties of one test, which are told apart by the order in which it checks them. */
export class TestLedgers {
  readonly all = new Map<Property, Ledger>();
  latest: Ledger | undefined;
  readonly #folder: string;
  readonly #name: string;

  constructor(folder: string, name: string) {
    this.#folder = folder;
    this.#name = name;
  }

  of(property: Property): Ledger {
    const { all } = this;
    const name = () => (all.size === 0 ? this.#name : `${this.#name} (property ${all.size + 1})`);
    this.latest = all.get(property) ?? new Ledger(this.#folder, name());
    all.set(property, this.latest);
    return this.latest;
  }
}

/** Watches the properties of one copy of fast-check while `testAtHand` gives a test. Gives the function that undoes it. */
export function tryStoredFirst(fc: FastCheck, testAtHand: () => TestLedgers | undefined): () => void {
  const undoings = prototypesOf(fc).map((prototype) => {
    const own = { generate: prototype.generate, shrink: prototype.shrink, run: prototype.run };
    Object.assign(prototype, {
      generate(this: Property, ...given: Parameters<Property['generate']>) {
        const value = own.generate.apply(this, given);
        const ledger = testAtHand()?.of(this);
        return (ledger && nextStored(fc, ledger, value, given[1], own.generate.bind(this))) ?? value;
      },
      shrink(this: Property, value: Value<unknown>) {
        const ledger = testAtHand()?.of(this);
        if (!ledger?.displaced || ledger.hasChecked) return own.shrink.call(this, value);
        // Only the replay of a `path` shrinks before it checks, and that must begin with the seed's own input.
        const { displaced } = ledger;
        Object.assign(ledger, { displaced: undefined, untried: [] });
        return own.shrink.call(this, displaced);
      },
      run(this: Property, ...given: Parameters<Property['run']>) {
        const ledger = testAtHand()?.of(this);
        if (!ledger) return own.run.apply(this, given);
        ledger.hasChecked = true;
        const generated = snapshot(given[0]);
        const record = (verdict: Verdict): Verdict => {
          if (verdict && !fc.PreconditionFailure.isFailure(verdict)) {
            generated.restore();
            ledger.failing = describeInput(given[0]);
            return verdict;
          }
          generated.discard();
          if (verdict || ledger.failing) return verdict;
          // As a skipped input, a stored one uses up none of the test's runs.
          if (ledger.displaced) return new fc.PreconditionFailure();
          ledger.runs++;
          return verdict;
        };
        const verdict = own.run.apply(this, given);
        return verdict instanceof Promise ? verdict.then(record) : record(verdict);
      },
    });
    return () => void Object.assign(prototype, own);
  });
  return () => {
    for (const undo of undoings) undo();
  };
}

function prototypesOf(fc: FastCheck): Property[] {
  // A global async hook would forbid making a synchronous property.
  const settings = fc.readConfigureGlobal();
  fc.configureGlobal({});
  const made = [fc.property(fc.nat(), () => {}), fc.asyncProperty?.(fc.nat(), async () => {})];
  fc.configureGlobal(settings);
  return [...new Set(made.filter(Boolean).map((property) => Object.getPrototypeOf(property)))];
}

/** The stored input to check in place of `value`, if one is left. `runId` is absent from a run without bias. */
function nextStored(
  fc: FastCheck,
  ledger: Ledger,
  value: Value<unknown>,
  runId: number | undefined,
  generate: Property['generate'],
): Value<unknown> | undefined {
  ledger.draw = runId ?? ledger.draw + 1;
  if (ledger.draw === 0)
    Object.assign(ledger, { untried: readExamples(ledger.folder, ledger.name), hasChecked: false });
  const example = ledger.untried.shift();
  Object.assign(ledger, { displaced: example && value, failing: undefined });
  if (!example || 'moves' in example) return undefined;
  if ('value' in example) return new fc.Value(decodeInput(example.value), undefined);
  const [seed, batch = 0] = example.seed.split('/').map(Number);
  const path = String(batch * BATCH_RUNS + example.runs - 1);
  let drawn: Value<unknown> | undefined;
  const drawing = {
    isAsync: () => false,
    run: () => null,
    shrink: () => [].values(),
    generate: (...given: Parameters<typeof generate>) => (drawn = generate(...given)),
  };
  // Version 5 samples asynchronously, but draws at once if no plugin makes it wait.
  const settings = { seed: seed!, path, numRuns: 1, examples: [], plugins: [], noGlobalPlugins: true };
  void fc.sample(drawing as unknown as Property, settings);
  return drawn;
}
