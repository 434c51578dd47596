// No test of a sample can see a jackpot that never came. So a few more plays are made on tilted streams, and then on
// streams aimed at what those found. Each is weighed by its true probability over its mean probability under all the
// streams (multiple importance sampling). They count in no result.
import type { AnyModel, FlatOutcome } from '../../../core/model/model.ts';
import { apartFromHost } from '../../../core/random/math-random.ts';
import { Stream } from '../../../core/random/random.ts';
import { streamKey } from '../../../core/random/stream-key.ts';
import {
  blindProposals,
  type Draw,
  into,
  likelihoodRatio,
  ORDINARY,
  type Proposal,
  type Span,
  spanAround,
  Tape,
  TiltedStream,
} from '../../../core/random/tilted.ts';
import type { Unseen } from '../../../core/stats/estimate/sample.ts';
import { type Extent, harmlessShift, isFar } from '../../../core/stats/estimate/tail.ts';
import { totalOf } from '../../../core/sums.ts';
import type { Job } from '../execute/job.ts';
import { type Point, preparePoint } from '../execute/point.ts';
import { type Attempt, Sandbox } from './sandbox.ts';

/** An outcome, or its change from the first point, and where the sample of it lies. */
export interface Watched extends Extent {
  name: string;
  isChange: boolean;
}

export interface Quest {
  point: number;
  watched: Watched[];
  /** How many plays the first round may have, and should have however long they are. */
  plays: { most: number; least: number };
}

export interface Found {
  plays: number;
  /** For each of `watched`. */
  unseen: Unseen[][];
  /** The model has about so many paths, or more. */
  leastPaths: number;
}

/** A proposal, and how many plays it made. */
type Turns = [Proposal, number];

interface Played {
  draws: Draw[];
  /** How many draws there were, those that were left alone included. */
  count: number;
  /** For each of `watched`; NaN where there is none. */
  values: number[];
}

const ORDINARY_PLAYS = 8;
const ROUND_DRAWS = 2 ** 18;
/** Every play may make so many times the draws of the longest ordinary one. */
const CUT_OFF = { times: 16, leastDraws: 256 };
const AIMS = { most: 4, widestSpan: 0.75 };
/** `share` is of the first round. The early ones stray more, to learn how far each draw may go. */
const AIMED_ROUNDS = [
  { share: 1 / 8, strength: 0.7 },
  { share: 1 / 8, strength: 0.8 },
  { share: 1 / 2, strength: 0.95 },
];
/** Of a harmless shift. An early round may find a small part of what there is. */
const WORTH_THE_LAST_ROUND = 1 / 20;

export async function searchTails(model: AnyModel, job: Job, quests: Quest[]): Promise<Found[]> {
  const sandbox = new Sandbox();
  const first = await preparePoint(model, job, 0);
  const found: Found[] = [];
  for (const quest of quests) {
    const point = quest.point === 0 ? first : await preparePoint(model, job, quest.point);
    found.push(await apartFromHost(() => searchPoint(sandbox, point, first, quest)));
  }
  return found;
}

async function searchPoint(sandbox: Sandbox, point: Point, first: Point, quest: Quest): Promise<Found> {
  const { watched } = quest;
  const key = streamKey('tilted', point.key);
  const dice = new Stream(streamKey('dice', key), 0);
  const isPaired = watched.some(({ isChange }) => isChange);
  let [plays, mostDraws] = [0, Infinity];

  /** The proposals take turns. */
  async function play(round: string, proposals: Proposal[], each: number): Promise<Played[]> {
    const [start, groups] = [plays, proposals.map((_, index) => `${round} ${index}`)];
    const attempt = (at: Point, tape: Tape, turn: number): Attempt => ({
      point: at,
      random: new TiltedStream(tape, new Stream(key, start + turn)),
      group: groups[turn % groups.length]!,
    });
    const [allowance, atFirst] = [point, first].map(() => ({ each: mostDraws, spare: ROUND_DRAWS }));
    const tapes = Array.from(
      { length: each * proposals.length },
      (_, turn) => new Tape(proposals[turn % proposals.length]!, dice, allowance!, isPaired ? new Map() : undefined),
    );
    plays += tapes.length;
    const outcomes = await sandbox.playAll(tapes.map((tape, turn) => attempt(point, tape, turn)));
    const again = (isPaired ? tapes : []).map(({ tilted }) => new Tape(ORDINARY, dice, atFirst!, tilted));
    const firsts = await sandbox.playAll(again.map((tape, turn) => attempt(first, tape, turn)));
    return tapes.map((tape, turn) => {
      const outcome = tape.isCutOff || again[turn]?.isCutOff ? undefined : outcomes[turn];
      const values = watched.map(
        ({ name, isChange }) => numberIn(outcome, name) - (isChange ? numberIn(firsts[turn], name) : 0),
      );
      return { draws: tape.draws, count: tape.count, values };
    });
  }

  const usual = Math.ceil(Math.min(ORDINARY_PLAYS, quest.plays.most / ORDINARY_PLAYS));
  const ordinary = await sandbox.timing(usual, () => play('ordinary', [ORDINARY], usual));
  const usualCounts = new Map<number, number>();
  let bits = 0;
  for (const draw of ordinary.flatMap(({ draws }) => draws)) {
    usualCounts.set(draw.kind, (usualCounts.get(draw.kind) ?? 0) + 1 / ordinary.length);
    const [from, to] = spanAround(draw);
    bits += draw.branches < Infinity ? -Math.log2(to - from) / ordinary.length : Infinity;
  }
  const leastPaths = 2 ** bits;
  if (watched.length === 0) return { plays, unseen: [], leastPaths };
  const counts = ordinary.map(({ count }) => count);
  mostDraws = Math.max(CUT_OFF.times * Math.max(...counts), CUT_OFF.leastDraws);
  const affordable = (ROUND_DRAWS * counts.length) / totalOf(counts, Number);
  const size = Math.min(quest.plays.most, Math.max(quest.plays.least, affordable));

  const blind = blindProposals(usualCounts);
  const turns = Math.ceil(size / blind.length);
  const blindTurns = blind.map((proposal): Turns => [proposal, turns]);
  const blindPlays = await play('blind', blind, turns);
  let [counted, weightOf] = [blindPlays, weigher(blindTurns)];
  // The weights of blind plays may be far too low, so they only set the order of the targets.
  const targets = tailsIn(watched, counted, weightOf).slice(0, AIMS.most);
  for (const round of targets.length > 0 ? AIMED_ROUNDS : []) {
    const isLast = round === AIMED_ROUNDS.at(-1);
    if (isLast && !tailsIn(watched, counted, weightOf).some(({ worth }) => worth > WORTH_THE_LAST_ROUND)) break;
    const aims = targets.map(({ hits }) => aimAt(hits, round.strength));
    const each = Math.ceil((round.share * size) / aims.length);
    const played = await play('aimed', aims, each);
    for (const { hits, isHit } of targets) hits.push(...played.filter(isHit));
    // Plays that taught the aim would flatter it, so each round replaces the last.
    counted = [...blindPlays, ...played];
    weightOf = weigher([...blindTurns, ...aims.map((aim): Turns => [aim, each])]);
  }
  const unseen = watched.map((extent, index) => {
    // Near values alone cast no doubt, so they need not be weighed.
    if (!counted.some(({ values }) => isFar(extent, values[index]!))) return [];
    return counted
      .filter(({ values }) => values[index]! < extent.min || values[index]! > extent.max)
      .map((it) => ({ value: it.values[index]!, probability: weightOf(it) }))
      .filter(({ probability }) => probability > 0);
  });
  return { plays, unseen, leastPaths };
}

function numberIn(outcome: FlatOutcome | undefined, name: string): number {
  const value = outcome?.[name];
  // A run refuses larger ones.
  return typeof value === 'number' && Math.abs(value) <= 1e150 ? value : Number.NaN;
}

/** The probability that a play stands for. */
function weigher(streams: Turns[]): (played: Played) => number {
  const known = new Map<Played, number>();
  return (played) => {
    if (!known.has(played))
      known.set(played, 1 / totalOf(streams, ([proposal, times]) => times * likelihoodRatio(proposal, played.draws)));
    return known.get(played)!;
  };
}

/** The tails, from the one that moves its mean the most, each with the plays that went about as far as its weightiest did. */
function tailsIn(watched: Watched[], played: Played[], weightOf: (played: Played) => number) {
  const tails = watched.flatMap((extent, index) =>
    [-1, 1].map((sign) => {
      const reachOf = ({ values }: Played) =>
        isFar(extent, values[index]!) ? sign * (values[index]! - extent.mean) : 0;
      const far = played.filter((it) => reachOf(it) > 0);
      const shiftOf = (it: Played) => weightOf(it) * reachOf(it);
      return { far, reachOf, shiftOf, worth: totalOf(far, shiftOf) / harmlessShift(extent) };
    }),
  );
  const worthiest = tails.filter(({ far }) => far.length > 0).sort((a, b) => b.worth - a.worth || 0);
  return worthiest.map(({ far, reachOf, shiftOf, worth }) => {
    const weightiest = far.reduce((most, it) => (shiftOf(it) > shiftOf(most) ? it : most));
    const isHit = (it: Played) => reachOf(it) >= reachOf(weightiest) / 2;
    return { worth, isHit, hits: far.filter(isHit) };
  });
}

/** Keeps each draw within the span that it took in these plays. One that does not matter spreads out, and is let go. */
function aimAt(hits: Played[], strength: number): Proposal {
  const spans = new Map<number, Span>();
  for (const { draws } of hits) {
    for (const draw of draws) {
      const [span, known] = [spanAround(draw), spans.get(draw.slot)];
      spans.set(draw.slot, known ? [Math.min(span[0], known[0]), Math.max(span[1], known[1])] : span);
    }
  }
  for (const [slot, [from, to]] of spans) if (to - from > AIMS.widestSpan) spans.delete(slot);
  return { tilt: into(({ slot }) => spans.get(slot)!), strength: ({ slot }) => (spans.has(slot) ? strength : 0) };
}
