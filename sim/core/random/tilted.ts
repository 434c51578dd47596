// Streams that favour what is rare. Every draw is read off one uniform number, so a tilt is a density on [0, 1), and how
// much likelier it makes a whole play is the product of those densities.
import { normalQuantile } from '../stats/estimate/distributions.ts';
import { naturalExp } from './log-exp.ts';
import { type Random, Stream } from './random.ts';

export interface Draw {
  /** Draws of one kind have about as many branches, or about as rare a branch. */
  kind: number;
  /** Its kind, and how many of that kind came before it: roughly, its place in the model. */
  slot: number;
  /** Infinite for a float. */
  branches: number;
  /** Where each branch begins, and then 1. Absent if they are equally likely. */
  edges: number[] | undefined;
  /** The `uniform` of the last draw of its kind. */
  previous: number | undefined;
  uniform: number;
}

export type Span = readonly [from: number, to: number];

interface Tilt {
  pick(draw: Draw, uniform: number): number;
  density(draw: Draw): number;
}

/** A tilt, and the probability with which it takes over a draw. */
export interface Proposal {
  tilt: Tilt;
  strength(draw: Draw): number;
}

const LEAST = 2 ** -53;
const WHOLE: Span = [0, 1];
/** A float comes again if it falls in the same one of so many parts. */
const FLOAT_PARTS = 256;
/** Later draws of one kind are left alone, which bounds the memory of a play. */
const MOST_OF_A_KIND = 1024;

function branchOf({ branches, edges }: Draw, uniform: number): number {
  return edges ? edges.findIndex((edge) => edge > uniform) - 1 : Math.floor(uniform * branches);
}

function spanOfBranch({ branches, edges }: Draw, branch: number): Span {
  return edges ? [edges[branch]!, edges[branch + 1]!] : [branch / branches, (branch + 1) / branches];
}

/** The uniform numbers that give the same draw as this one, or for a float nearly the same. */
export function spanAround(draw: Draw, uniform = draw.uniform): Span {
  if (draw.branches < Infinity) return spanOfBranch(draw, branchOf(draw, uniform));
  const distance = Math.min(uniform, 1 - uniform);
  // Close to an end, what counts is likely to be a threshold.
  const reach = distance < 1 / FLOAT_PARTS ? distance + LEAST : distance / FLOAT_PARTS;
  return [Math.max(uniform - reach, 0), Math.min(uniform + reach, 1)];
}

/** Evenly within a span. */
export function into(spanOf: (draw: Draw) => Span): Tilt {
  return {
    pick(draw, uniform) {
      const span = spanOf(draw);
      return span[0] + uniform * (span[1] - span[0]);
    },
    density(draw) {
      const span = spanOf(draw);
      return draw.uniform >= span[0] && draw.uniform < span[1] ? 1 / (span[1] - span[0]) : 0;
    },
  };
}

/** The first branch or the last. A float is drawn towards that end, as the fourth power of a uniform number is. */
function towards(end: 0 | 1): Tilt {
  const branch = into((draw) => spanOfBranch(draw, end * (draw.branches - 1)));
  return {
    pick(draw, uniform) {
      if (draw.branches < Infinity) return branch.pick(draw, uniform);
      return Math.abs(end - Math.max(uniform * uniform * uniform * uniform, LEAST));
    },
    density(draw) {
      if (draw.branches < Infinity) return branch.density(draw);
      const distance = Math.max(Math.abs(end - draw.uniform), LEAST);
      return Math.sqrt(Math.sqrt(distance)) / distance / 4;
    },
  };
}

/** How many halvings of the distance from an end are told apart. */
const halvingsOf = ({ kind }: Draw): number => (kind === 0 ? 32 : Math.min(kind / 2 + 1, 40));

/** Makes weighted branches equally likely. Of any other draw, each halving of the distance from either end is. */
const EVERY_RARITY: Tilt = {
  pick(draw, uniform) {
    const scaled = uniform * (draw.edges ? draw.branches : 2);
    const [part, rest] = [Math.floor(scaled), scaled % 1];
    if (draw.edges) return draw.edges[part]! + rest * (draw.edges[part + 1]! - draw.edges[part]!);
    const halvings = halvingsOf(draw);
    return Math.abs(part - (naturalExp(rest * halvings * Math.LN2) - 1) / (2 ** halvings - 1));
  },
  density(draw) {
    const { edges, branches, uniform } = draw;
    const span = edges && spanAround(draw);
    if (span) return 1 / (branches * (span[1] - span[0]));
    const halvings = halvingsOf(draw);
    const grain = 1 / (2 ** halvings - 1);
    return (1 / (uniform + grain) + 1 / (1 - uniform + grain)) / (2 * halvings * Math.LN2);
  },
};

const AGAIN = into((draw) => {
  if (draw.previous === undefined) return WHOLE;
  return spanAround(draw.branches < Infinity ? draw : { ...draw, branches: FLOAT_PARTS }, draw.previous);
});

export const ORDINARY: Proposal = { tilt: AGAIN, strength: () => 0 };

/**
 * Each tilt at three strengths: for a streak, for a few draws together, and for one draw among many. `usualCounts` are
 * how many draws of each kind an ordinary play makes. The tilt with the most ground to cover has two turns.
 */
export function blindProposals(usualCounts: Map<number, number>): Proposal[] {
  const strengths = [() => 0.95, () => 0.5, ({ kind }: Draw) => 0.4 / Math.max(usualCounts.get(kind) ?? 1, 1)];
  return strengths.flatMap((strength) =>
    [EVERY_RARITY, EVERY_RARITY, towards(0), towards(1), AGAIN].map((tilt) => ({ tilt, strength })),
  );
}

/** How much likelier the proposal makes these draws than they truly are. */
export function likelihoodRatio({ tilt, strength }: Proposal, draws: Draw[]): number {
  let ratio = 1;
  for (const draw of draws) {
    const share = strength(draw);
    if (share > 0) ratio *= 1 - share + share * tilt.density(draw);
  }
  return ratio;
}

/** How many draws `each` play may make. One that needs more, as a bonus round does, takes them from the shared `spare`. */
export interface Allowance {
  each: number;
  spare: number;
}

/** So that one endless play does not take all that is spare. */
const MOST_SPARE_TAKEN = 2 ** 13;

/** What the streams of one play share. */
export class Tape {
  readonly draws: Draw[] = [];
  /** Those that were left alone included. */
  count = 0;
  /** It is kept, as well as thrown, in case the model catches errors. */
  isCutOff = false;
  /** By stream, the uniform number of each draw that was tilted. */
  readonly tilted: Map<string, Map<number, number>> | undefined;
  readonly #latest: Record<number, Draw> = {};
  readonly #proposal: Proposal;
  readonly #dice: Random;
  readonly #allowance: Allowance;

  /** It fills `tilted`. Given that of another play, it meets that play's luck again. */
  constructor(proposal: Proposal, dice: Random, allowance: Allowance, tilted?: Tape['tilted']) {
    this.#proposal = proposal;
    this.#dice = dice;
    this.#allowance = allowance;
    this.tilted = tilted;
  }

  /** `plain` is what the draw at this place of the stream `name` is if it is left alone. */
  draw(name: string, place: number, plain: number, branches: number, edges?: number[]): number {
    const excess = ++this.count - this.#allowance.each;
    this.isCutOff ||= excess > 0 && (excess > MOST_SPARE_TAKEN || this.#allowance.spare-- <= 0);
    if (this.isCutOff) throw new RangeError('the tilted play was cut off');
    const uniform = this.tilted?.get(name)?.get(place) ?? plain;
    const kind = kindOf(branches, edges);
    const last = this.#latest[kind];
    const slot = last ? last.slot + 1 : kind * MOST_OF_A_KIND;
    if (branches === 1 || slot === (kind + 1) * MOST_OF_A_KIND) return uniform;
    const draw = { kind, slot, branches, edges, previous: last?.uniform, uniform };
    if (this.#dice.float() < this.#proposal.strength(draw)) {
      draw.uniform = Math.min(Math.max(this.#proposal.tilt.pick(draw, this.#dice.float()), 0), 1 - LEAST);
      this.tilted?.set(name, (this.tilted.get(name) ?? new Map()).set(place, draw.uniform));
    }
    this.#latest[kind] = draw;
    this.draws.push(draw);
    return draw.uniform;
  }
}

/** 0 for a float; for the rest, the bits of the rarest branch, doubled, and one more if the branches are weighted. */
function kindOf(branches: number, edges: number[] | undefined): number {
  if (branches === Infinity) return 0;
  let rarest = 1 / branches;
  for (let at = 0; edges && at < branches; at++) rarest = Math.min(rarest, edges[at + 1]! - edges[at]!);
  return 2 * (Math.ceil(-Math.log2(rarest)) + 1) + (edges ? 1 : 0);
}

/** The draws that it does not override are made of those that it does. */
export class TiltedStream extends Stream {
  readonly #tape: Tape;
  readonly #plain: Random;
  readonly #name: string;
  #place = 0;
  #branches = Infinity;
  #edges: number[] | undefined;
  #substreams: Map<string, TiltedStream> | undefined;

  constructor(tape: Tape, plain: Random, name = '') {
    super([0, 0, 0, 0], 0);
    this.#tape = tape;
    this.#plain = plain;
    this.#name = name;
  }

  /** Every draw ends here, having first said what branches it has. */
  override float(): number {
    const branches = this.#branches;
    const edges = this.#edges;
    this.#branches = Infinity;
    this.#edges = undefined;
    return this.#tape.draw(this.#name, this.#place++, this.#plain.float(), branches, edges);
  }

  override uint32(): number {
    return this.int(0, 2 ** 32 - 1);
  }

  override int(min: number, max: number): number {
    if (!(Number.isSafeInteger(min) && Number.isSafeInteger(max) && min <= max)) return super.int(min, max);
    this.#branches = max - min + 1;
    return min + Math.floor(this.float() * (max - min + 1));
  }

  override chance(probability: number): boolean {
    this.#divide(probability > 0 && probability < 1 ? [0, probability, 1] : [0, 1]);
    return super.chance(probability);
  }

  override weightedPick<T>(items: ArrayLike<T>, weights: ArrayLike<number>): T {
    const sums = [0];
    for (let at = 0, sum = 0; at < weights.length; at++) {
      sum += weights[at]!;
      if (sum > sums.at(-1)!) sums.push(sum);
    }
    this.#divide(sums.map((sum) => sum / sums.at(-1)!));
    return super.weightedPick(items, weights);
  }

  override normal(mean = 0, standardDeviation = 1): number {
    return mean + standardDeviation * normalQuantile(Math.max(this.float(), LEAST));
  }

  override substream(name: string): Random {
    this.#substreams ??= new Map();
    if (!this.#substreams.has(name))
      this.#substreams.set(name, new TiltedStream(this.#tape, this.#plain.substream(name), `${this.#name}/${name}`));
    return this.#substreams.get(name)!;
  }

  #divide(edges: number[]): void {
    this.#branches = edges.length - 1;
    this.#edges = edges;
  }
}
