// No test of a sample can see a jackpot that never came. But the stream knows when one was on offer, and playing that
// trial again with the jackpot forced shows which outcomes it would change, and by how much. Such plays count for nothing else.
import type { FlatOutcome, OutcomeValue } from '../../../../core/model/model.ts';
import { type ChanceWatcher, RARE, WATCHED_EVERY } from '../../../../core/random/random.ts';
import { flatOutcome } from '../../../../core/stats/record/flat-outcome.ts';
import {
  type Change,
  type Probe,
  RARITIES,
  type RareChances,
  type Witness,
} from '../../../../core/stats/summary/rare-chances.ts';
import { type Point, playTrial } from '../point.ts';

/** Each rarity is this many times rarer than the one before, and has its own witnesses. */
const RARITY_STEP = 16;
const WITNESSES = { inARun: 2 ** 13, most: 32, least: 4 };
const PROBES_A_WITNESS = 2;
/** A chance may open the way to another, as a bonus round does to its top prize. */
const MOST_CHAINED = 3;
/** Chances that add up to this much in one trial are not rare together. */
const COMMON = 1 / 4;

interface Scouted {
  outcome: FlatOutcome;
  /** The probability of each rare branch on offer, in order. */
  offers: number[];
}

function rarityOf(probability: number): number {
  let rarity = 0;
  for (let least = RARE / RARITY_STEP; probability < least && rarity < RARITIES - 1; least /= RARITY_STEP) rarity++;
  return rarity;
}

/** Finds the witnesses of one point. It lasts from chunk to chunk, to spare those that a merge would drop anyway. */
export class ChanceScout {
  readonly #room: number;
  /** For each rarity, the earliest trials that this thread has seen offer it. */
  readonly #known: number[][] = [];

  constructor(points: number) {
    this.#room = Math.min(Math.max(Math.floor(WITNESSES.inARun / points), WITNESSES.least), WITNESSES.most);
  }

  /** For the stream of a chunk that begins at `start`. `noted` fills with the trials that offer each rarity. */
  watch(start: number): { watcher: ChanceWatcher; noted: number[][] } {
    const noted: number[][] = [];
    const free: number[] = [];
    const watcher: ChanceWatcher = (probability, trial) => {
      const rarity = rarityOf(probability);
      free[rarity] ??= this.#room - (this.#known[rarity] ?? []).filter((known) => known < start).length;
      if (free[rarity] > 0 && noted[rarity]?.at(-1) !== trial) {
        noted[rarity] = [...(noted[rarity] ?? []), trial];
        free[rarity]--;
      }
      return false;
    };
    return { watcher, noted };
  }

  /** Call after the chunk. `onTrial` is told which trial is being played. */
  async probe(point: Point, noted: number[][], onTrial: (trial: number) => void): Promise<RareChances | undefined> {
    if (noted.length === 0) return undefined;
    const byRarity = Array.from({ length: RARITIES }, (): Witness[] => []);
    for (const trial of [...new Set(noted.flat())].sort((a, b) => a - b)) {
      onTrial(trial);
      const plain = await play(point, trial, []);
      for (const [rarity, witnesses] of byRarity.entries()) {
        if (!noted[rarity]?.includes(trial)) continue;
        witnesses.push({ trial, probes: plain ? await probeRarity(point, trial, plain, rarity) : [] });
        const known = new Set(this.#known[rarity]).add(trial);
        this.#known[rarity] = [...known].sort((a, b) => a - b).slice(0, this.#room);
      }
    }
    return { room: this.#room, byRarity };
  }
}

async function probeRarity(point: Point, trial: number, plain: Scouted, rarity: number): Promise<Probe[]> {
  const candidates = [...plain.offers.keys()].filter((offer) => rarityOf(plain.offers[offer]!) === rarity);
  if (candidates.reduce((sum, offer) => sum + plain.offers[offer]!, 0) >= COMMON) return [];
  const count = Math.min(candidates.length, PROBES_A_WITNESS);
  const probes: Probe[] = [];
  for (let index = 0; index < count; index++) {
    // Successive witnesses take turns through the candidates, so that a long table is covered.
    const turn = (trial / WATCHED_EVERY) * count + index;
    const forced = [candidates[turn % candidates.length]!];
    let [before, probability, weight] = [plain, 1, candidates.length / count];
    for (;;) {
      const after = await play(point, trial, forced);
      if (!after) break;
      probability *= before.offers[forced.at(-1)!]!;
      const changes = changesBetween(before.outcome, after.outcome);
      if (changes.length > 0) probes.push({ probability, weight, changes });
      const opened = after.offers.length - before.offers.length;
      if (opened <= 0 || forced.length === MOST_CHAINED) break;
      forced.push(firstOpened(before, after, forced.at(-1)!) + (Math.floor(turn / candidates.length) % opened));
      [before, weight] = [after, weight * opened];
    }
  }
  return probes;
}

/** Where the offers of two plays part ways, after the one that was forced. */
function firstOpened(before: Scouted, after: Scouted, forced: number): number {
  return after.offers.findIndex((probability, offer) => offer > forced && probability !== before.offers[offer]);
}

/** Undefined if the trial throws. That is no fault of the run, which never met this play. */
async function play(point: Point, trial: number, forced: number[]): Promise<Scouted | undefined> {
  const offers: number[] = [];
  const watcher: ChanceWatcher = (probability) => forced.includes(offers.push(probability) - 1);
  try {
    // A copy, since a model may fill the same object every time.
    return { outcome: { ...flatOutcome(await playTrial(point, trial, undefined, watcher)) }, offers };
  } catch {
    return undefined;
  }
}

function changesBetween(before: FlatOutcome, after: FlatOutcome): Change[] {
  const numberOf = (value: OutcomeValue): number | null =>
    typeof value === 'boolean' || Number.isFinite(value) ? Number(value) + 0 : null;
  return Object.keys({ ...before, ...after })
    .map((name): Change => [name, numberOf(before[name]), numberOf(after[name])])
    .filter(([, then, now]) => then !== now);
}
