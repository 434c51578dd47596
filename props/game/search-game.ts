// The search of a game for bugs: stored plays first, then expeditions. One search serves all the invariants, and the
// earliest play that fails each decides, so any number of workers agree.

import { messageOf, quote, RunError } from '../../sim/core/input/errors.ts';
import type { PropertyFailure, PropertyResult, PropsDocument } from '../document.ts';
import { INTERRUPTED } from '../failure-text.ts';
import { type PropsOptions, type Settings, selectNames } from '../options.ts';
import type { Pool } from '../runner/property-pool.ts';
import { addExample, storedFor, storeFile } from '../runner/store.ts';
import { cutShort } from '../runner/task.ts';
import { showValue } from '../show-input.ts';
import { addCoverage, describeCoverage, noCoverage } from './explore/coverage.ts';
import { exploreInOrder, lostPlay, type Outing, runGameTask } from './game-pool.ts';
import { Tracks } from './play/tracks.ts';
import { type Find, type GameListing, NEVER_THROWS, propertyNames, type StoredPlay, staysReachable } from './tasks.ts';

export class GameSearch {
  /** Why counterexamples could not be stored. */
  readonly unstored: string[] = [];
  readonly #pool: Pool;
  readonly #game: GameListing;
  readonly #settings: Settings;
  readonly #listeners: PropsOptions;
  readonly #results = new Map<string, PropertyResult>();
  /** The search goes on until all of these have failed or, of goals, been reached. */
  readonly #sought: string[];
  readonly #coverage = noCoverage();
  readonly #startMs = performance.now();
  #plays = 0;
  /** After a hang or a crash, each further expedition would only lose another thread to it. */
  #haltedBy: NonNullable<PropsDocument['game']>['haltedBy'];
  /** How the game was seen not to replay. */
  #unrepeatable: string | undefined;

  constructor(pool: Pool, game: GameListing, settings: Settings, listeners: PropsOptions) {
    this.#pool = pool;
    this.#game = game;
    this.#settings = settings;
    this.#listeners = listeners;
    const selected = selectNames(propertyNames(game), settings.filter);
    // A throw is always watched for, but is a line of its own only when there is something to say.
    const isImplied = (name: string) => name === NEVER_THROWS && settings.filter.length === 0 && selected.length > 1;
    this.#sought = selected.filter((name) => !isImplied(name) || this.#stored(name).length > 0);
    for (const name of new Set([...selected, NEVER_THROWS])) {
      this.#results.set(name, {
        name,
        status: 'passed',
        runs: 0,
        storedRuns: 0,
        counterexample: null,
        timing: { seconds: 0 },
      });
    }
  }

  async run(startMs: number): Promise<Pick<PropsDocument, 'properties' | 'game'>> {
    for (const name of this.#sought) await this.#tryStored(name);
    if (this.#wanted().length > 0 && !this.#haltedBy) await this.#explore(startMs);
    if (this.#unrepeatable && ![...this.#results.values()].some(({ failure }) => failure))
      throw new RunError(this.#unrepeatable);
    const results = [...this.#results.values()].filter(({ name, failure }) => failure || this.#sought.includes(name));
    const { name, params, changed, ambiguous } = this.#game;
    // Once everything has failed, how far other workers had come is a matter of timing.
    const coverage = this.#wanted().length > 0 && { coverage: describeCoverage(this.#coverage) };
    const seen = this.#haltedBy ? { haltedBy: this.#haltedBy } : coverage;
    return {
      game: { name, params, changed, ambiguous, ...seen },
      properties: results.map((it) => (it.failure || it.witness ? it : { ...it, ...this.#verdictOn(it.name) })),
    };
  }

  /** Of an invariant that no play broke, or a goal that none reached. */
  #verdictOn(name: string): Partial<PropertyResult> {
    const effort = { runs: this.#plays, timing: this.#timing() };
    const doubt = this.#needsGraph(name)
      ? 'Whether a goal stays reachable is known only from every reachable state'
      : this.#doubt();
    if (doubt) return { ...effort, status: 'inconclusive', doubt };
    if (!this.#game.goals.includes(name)) return effort;
    const message = 'It may yet be reachable. Search for longer, or give the game a progress(state) to follow';
    return {
      ...effort,
      status: 'failed',
      failure: { reason: 'notFound', message, frames: [], shrinks: 0, fromStore: false },
    };
  }

  #needsGraph(name: string): boolean {
    return this.#game.alwaysReachable.some((goal) => staysReachable(goal) === name);
  }

  /** Why the search can say nothing of what it did not find. */
  #doubt(): string | undefined {
    if (this.#haltedBy === 'interrupted') return INTERRUPTED.doubt;
    if (this.#haltedBy) return `The search ended early, at a play that ${this.#haltedBy}`;
    if (this.#unrepeatable) return this.#unrepeatable.replace(/^t/, 'T');
    if (this.#coverage.longestPlay > 0) return undefined;
    return this.#results.get(NEVER_THROWS)!.failure
      ? 'Every play threw before its first move was done'
      : 'No move was ever legal';
  }

  #wanted(): string[] {
    return this.#sought.filter((name) => !this.#isSettled(name) && !this.#needsGraph(name));
  }

  #isSettled(name: string): boolean {
    const { failure, witness } = this.#results.get(name)!;
    return Boolean(failure ?? witness);
  }

  #timing(): PropertyResult['timing'] {
    return { seconds: (performance.now() - this.#startMs) / 1000 };
  }

  /** Games that share a store may well share the name of an invariant. */
  #storeName(name: string): string {
    return `${this.#game.name}: ${name}`;
  }

  #stored(name: string): (StoredPlay & { file: string })[] {
    return storedFor(this.#settings, this.#storeName(name)).filter((it) => 'moves' in it);
  }

  async #tryStored(name: string): Promise<void> {
    const result = this.#results.get(name)!;
    for (const { seed, trial, moves, file } of this.#stored(name)) {
      if (result.failure || this.#haltedBy) return;
      const tracks = new Tracks();
      const { reply, loss } = await runGameTask(
        this.#pool,
        { type: 'recheck', property: name, seed, trial, moves },
        tracks,
      );
      this.#haltedBy = loss?.reason;
      if (loss?.reason === 'interrupted') return;
      result.storedRuns++;
      const finds = loss ? [lostPlay(loss, tracks)] : reply.finds;
      for (const find of finds) {
        if (this.#results.get(find.name)!.failure) continue;
        this.#fail(find.name, 0, { ...(await explainFind(this.#pool, seed, find, true)), storeFile: file });
      }
      if (!reply?.illegal || result.failure) continue;
      result.stale = [...(result.stale ?? []), { storeFile: file, problem: reply.illegal }];
    }
  }

  async #explore(startMs: number): Promise<void> {
    const { seed, runs = Infinity, seconds = Infinity, workers } = this.#settings;
    const onPlays = (done: number) => {
      const spentShare = Math.min((performance.now() - startMs) / 1000 / seconds, 1);
      if (done > 0) this.#listeners.onProgress?.({ done, total: Math.min(runs, Math.round(done / spentShare)) });
    };
    const stopMs = performance.timeOrigin + startMs + 1000 * seconds;
    const plan = { seed, plays: runs, workers, stopMs, bots: this.#game.bots, wanted: () => this.#wanted(), onPlays };
    let last: Outing | undefined;
    for await (const outing of exploreInOrder(this.#pool, plan)) {
      // Leaving the loop frees the workers for shrinking.
      // After an interruption the later outings have ended too, and each may hold a find.
      if (outing.isCut) this.#haltedBy ??= 'interrupted';
      else if (!outing.coverage || outing.unrepeatable || this.#settlingPlay(outing) < Infinity) {
        last = outing;
        break;
      }
      await this.#takeIn(outing);
    }
    if (last) await this.#takeIn(last);
  }

  /** The play of an outing by which every property that is sought has failed. */
  #settlingPlay({ finds }: Outing): number {
    return Math.max(...this.#wanted().map((name) => finds.find((find) => find.name === name)?.play ?? Infinity));
  }

  async #takeIn(outing: Outing): Promise<void> {
    // On more workers an expedition begins before the earlier ones have failed anything, and may go on for longer.
    const lastPlay = this.#settlingPlay(outing);
    this.#unrepeatable ??= outing.unrepeatable;
    for (const find of outing.finds.filter(({ play }) => play <= lastPlay)) {
      if (find.reason !== 'falsified') this.#haltedBy = find.reason;
      if (!this.#results.has(find.name) || this.#isSettled(find.name)) continue;
      const failure = await explainFind(this.#pool, outing.seed, find, false, !!outing.unrepeatable);
      if (failure.cameBack)
        this.#unrepeatable ??= `the game does not replay: ${quote(find.name)} came and went with the same seed and moves`;
      if (this.#game.goals.includes(find.name)) {
        const { reason, message, frames, fromStore, ...witness } = failure;
        Object.assign(this.#results.get(find.name)!, {
          runs: this.#plays + find.play,
          witness,
          timing: this.#timing(),
        });
        continue;
      }
      const kept = await this.#keep(find.name, failure);
      this.#fail(find.name, this.#plays + find.play, {
        ...failure,
        repeat: { seed: outing.seed, runs: find.play },
        ...kept,
      });
    }
    this.#plays += outing.plays;
    if (outing.coverage) addCoverage(this.#coverage, outing.coverage);
  }

  async #keep(name: string, { luck, moves }: PropertyFailure): Promise<Pick<PropertyFailure, 'storeFile'>> {
    const { store } = this.#settings;
    if (store === undefined) return {};
    try {
      await addExample(store, this.#storeName(name), { seed: luck!.seed, trial: luck!.trial, moves: moves! });
      return { storeFile: storeFile(store, this.#storeName(name)) };
    } catch (error) {
      this.unstored.push(messageOf(error));
      this.#listeners.onNotice?.(`warning: ${messageOf(error)}. The run goes on.`);
      return {};
    }
  }

  #fail(name: string, runs: number, failure: PropertyFailure): void {
    const counterexample = showValue(failure.moves);
    const failed = { status: 'failed', runs, counterexample, failure, timing: this.#timing() };
    const result = Object.assign(this.#results.get(name)!, failed);
    this.#listeners.onFailure?.(result);
  }
}

/** Shrinks a find, and tells the story of what is left. One from the store is as short as it gets. */
async function explainFind(
  pool: Pool,
  seed: string,
  find: Find,
  fromStore: boolean,
  isUnrepeatable = false,
): Promise<PropertyFailure> {
  const { name, reason } = find;
  const { reply, loss } = await runGameTask(pool, { type: 'shrink', seed, find, asItIs: fromStore || isUnrepeatable });
  if (!reply) throw new RunError(`the game does not replay: with the same seed and moves, ${loss!.message}`);
  const { trial, moves, isFlaky = false, ...shrunk } = loss ? cutShort(reply, loss.message) : reply;
  const told = await runGameTask(pool, {
    type: 'tell',
    property: name,
    seed,
    trial,
    moves,
    reason,
    isUnrepeatable: isUnrepeatable || isFlaky,
  });
  const { usesLuck, ...telling } = told.reply ?? { usesLuck: true };
  return { reason, ...shrunk, fromStore, moves, luck: { seed, trial, matters: usesLuck }, ...telling };
}
