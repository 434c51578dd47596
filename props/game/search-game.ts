// The search of a game for bugs: stored plays, then its graph, then expeditions. One search serves all the invariants, and the
// earliest play that fails each decides, so any number of workers agree.

import { messageOf, quote, RunError } from '../../sim/core/input/errors.ts';
import { selectNames } from '../../sim/core/input/matches-filter.ts';
import type { PropertyFailure, PropertyResult, PropsDocument } from '../document.ts';
import { INTERRUPTED } from '../failure-text.ts';
import type { PropsOptions, Settings } from '../options.ts';
import type { Pool } from '../runner/property-pool.ts';
import { addExample, storedFor, storeFile } from '../runner/store.ts';
import { cutShort } from '../runner/task.ts';
import { showValue } from '../show-input.ts';
import { addCoverage, describeCoverage, noCoverage } from './explore/coverage.ts';
import { exploreInOrder, lostPlay, type Outing, runGameTask } from './game-pool.ts';
import { Tracks } from './play/tracks.ts';
import { LEAST_BUDGET, seekProof, unreachableMessage, whyNoProof } from './proof.ts';
import {
  type Find,
  type GameListing,
  type GameTask,
  type Lead,
  NEVER_THROWS,
  noProof,
  propertyNames,
  type StoredPlay,
  staysReachable,
} from './tasks.ts';

const NOT_FOUND =
  'It may yet be reachable. The search follows what progress() and observe() give, and --runs or --seconds lets it go on';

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
  #proof = noProof('stored plays left nothing to prove');

  constructor(pool: Pool, game: GameListing, settings: Settings, listeners: PropsOptions) {
    this.#pool = pool;
    this.#game = game;
    this.#settings = settings;
    this.#listeners = listeners;
    const selected = selectNames('property', propertyNames(game), settings.filter);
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

  async run(startMs: number): Promise<Pick<PropsDocument, 'properties' | 'game' | 'states'>> {
    for (const name of this.#sought) await this.#tryStored(name, this.#stored(name));
    const proofStartMs = performance.now();
    if (!this.#haltedBy && !this.#sought.every((name) => this.#isSettled(name))) await this.#visitStates();
    // The graph's time is not taken from the search, unless --seconds bounds the two together.
    const grantMs = this.#listeners.seconds === undefined ? performance.now() - proofStartMs : 0;
    if (this.#wanted().length > 0 && !this.#haltedBy) await this.#explore(startMs + grantMs);
    if (this.#proof.lost) await this.#tryStored(NEVER_THROWS, [this.#proof.lost]);
    await this.#settleProof();
    if (this.#unrepeatable && ![...this.#results.values()].some(({ failure }) => failure))
      throw new RunError(this.#unrepeatable);
    const results = [...this.#results.values()].filter(({ name, failure }) => failure || this.#sought.includes(name));
    const { name, params, changed, ambiguous } = this.#game;
    // Once everything has failed, how far other workers had come is a matter of timing.
    const coverage = this.#wanted().length > 0 && { coverage: describeCoverage(this.#coverage) };
    const seen = this.#haltedBy ? { haltedBy: this.#haltedBy } : coverage;
    const proof = {
      ...(this.#settings.states !== undefined && { mostStates: this.#settings.states }),
      ...(this.#proof.noProof && { noProof: this.#proof.noProof }),
      ...(this.#isProved && this.#game.hasKey && { provedByKey: true as const }),
      ...(this.#isProved && this.#proof.within !== undefined && { provedWithin: this.#proof.within }),
    };
    return {
      game: { name, params, changed, ambiguous, ...seen, ...proof },
      ...(this.#isProved && { states: this.#proof.visited }),
      properties: results.map((it) => (it.failure || it.witness ? it : { ...it, ...this.#verdictOn(it.name) })),
    };
  }

  async #visitStates(): Promise<void> {
    const wanted = [...this.#results.keys()].filter((name) => !this.#isSettled(name));
    const { isInterrupted, ...proof } = await seekProof(this.#pool, this.#settings, this.#listeners, wanted);
    this.#proof = proof;
    if (isInterrupted) this.#haltedBy = 'interrupted';
    for (const lead of proof.leads) if (!this.#goalOf(lead.name)) await this.#takeLead(lead);
  }

  /** A soft-lock, and a story's being the shortest, rest on the whole graph. So they wait for the search to agree. */
  async #settleProof(): Promise<void> {
    const proof = this.#proof;
    const found = [...this.#results.keys()].filter((name) => this.#isSettled(name));
    const halt = this.#haltedBy && `the search was ${this.#haltedBy === 'interrupted' ? 'interrupted' : 'cut short'}`;
    proof.noProof = halt || (whyNoProof(proof, found) ?? this.#unrepeatable);
    for (const lead of this.#isProved ? proof.leads : []) {
      if (this.#goalOf(lead.name)) await this.#takeLead(lead);
      const { failure, witness } = this.#results.get(lead.name)!;
      (failure ?? witness)!.shortest = true;
      if (witness) this.#results.get(lead.name)!.proved = true;
    }
  }

  async #takeLead({ name, seed, trial, moves, message, frames }: Lead): Promise<void> {
    const telling = await tellPlay(this.#pool, { property: name, seed, trial, moves, reason: 'falsified' });
    await this.#settle(name, 0, { reason: 'falsified', message, frames, shrinks: 0, fromStore: false, ...telling });
  }

  #repeatOfProof(): NonNullable<PropertyFailure['repeat']> {
    const { visited, cost } = this.#proof;
    return { seed: this.#settings.seed, runs: 1, ...(cost > LEAST_BUDGET.steps && { states: visited }) };
  }

  get #isProved(): boolean {
    return this.#proof.noProof === undefined;
  }

  /** Of an invariant that no play broke, a goal that none reached, or one that no soft-lock was found for. */
  #verdictOn(name: string): Partial<PropertyResult> {
    const effort = { runs: this.#plays, timing: this.#timing() };
    const goal = this.#goalOf(name);
    const doubt = goal === undefined ? this.#doubt() : this.#doubtOfTraps();
    if (doubt) return { ...effort, status: 'inconclusive', doubt };
    const isMissed = goal === undefined ? this.#game.goals.includes(name) : !this.#proof.seen.includes(goal);
    if (!isMissed) return { ...effort, ...(this.#isProved && { proved: true }) };
    const blank = { frames: [], shrinks: 0, fromStore: false };
    const failure: PropertyFailure = this.#isProved
      ? { reason: 'unreachable', message: unreachableMessage(this.#proof), ...blank, repeat: this.#repeatOfProof() }
      : { reason: 'notFound', message: NOT_FOUND, ...blank, repeat: { seed: this.#settings.seed, runs: this.#plays } };
    return { ...effort, status: 'failed', failure };
  }

  /** The goal that this property keeps reachable, if it is of that kind. */
  #goalOf(name: string): string | undefined {
    return this.#game.alwaysReachable.find((goal) => staysReachable(goal) === name);
  }

  #doubtOfTraps(): string | undefined {
    if (!this.#isProved) return 'Whether a goal stays reachable is known only from every reachable state';
    return this.#proof.within === undefined
      ? undefined
      : 'Whether a goal stays reachable depends on states beyond maxSteps';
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
    return this.#sought.filter((name) => !this.#isSettled(name) && !this.#goalOf(name));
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

  async #tryStored(name: string, plays: (StoredPlay & { file?: string })[]): Promise<void> {
    const result = this.#results.get(name)!;
    for (const { seed, trial, moves, file } of plays) {
      if (result.failure || this.#haltedBy) return;
      const tracks = new Tracks();
      const { reply, loss } = await runGameTask(
        this.#pool,
        { type: 'recheck', property: name, seed, trial, moves },
        tracks,
      );
      this.#haltedBy = loss?.reason;
      if (loss?.reason === 'interrupted') return;
      if (file) result.storedRuns++;
      const finds = loss ? [lostPlay(loss, tracks)] : reply.finds;
      for (const find of finds) {
        if (this.#results.get(find.name)!.failure) continue;
        const failure = await explainFind(this.#pool, seed, find, true);
        if (file) this.#fail(find.name, 0, { ...failure, storeFile: file });
        else await this.#settle(find.name, 0, { ...failure, fromStore: false });
      }
      if (!file || !reply?.illegal || result.failure) continue;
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
      await this.#settle(find.name, this.#plays + find.play, failure, { seed: outing.seed, runs: find.play });
    }
    this.#plays += outing.plays;
    if (outing.coverage) addCoverage(this.#coverage, outing.coverage);
  }

  /** Takes a new play as a goal's witness, or as a failure. */
  async #settle(name: string, runs: number, play: PropertyFailure, repeat = this.#repeatOfProof()): Promise<void> {
    if (this.#game.goals.includes(name)) {
      const { reason, message, frames, fromStore, ...witness } = play;
      Object.assign(this.#results.get(name)!, { runs, witness, timing: this.#timing() });
    } else this.#fail(name, runs, { ...play, repeat, ...(!this.#goalOf(name) && (await this.#keep(name, play))) });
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
  const order = { property: name, seed, trial, moves, reason, isUnrepeatable: isUnrepeatable || isFlaky };
  return { reason, ...shrunk, fromStore, ...(await tellPlay(pool, order)) };
}

async function tellPlay(pool: Pool, order: Omit<GameTask & { type: 'tell' }, 'type' | 'tracks'>) {
  const { seed, trial, moves } = order;
  const { reply } = await runGameTask(pool, { type: 'tell', ...order });
  const { usesLuck, ...telling } = reply ?? { usesLuck: true };
  return { moves, luck: { seed, trial, matters: usesLuck }, ...telling };
}
