// Other trials of the same game. Each is a model, so the one runner plays it on any workers.
import type { AnyModel, Outcome } from '../core/model/model.ts';
import { seedMathRandom } from '../core/random/math-random.ts';
import { type Random, RESERVED, type Stream } from '../core/random/random.ts';
import { after, lastly, type Soon } from '../core/soon.ts';
import { seatBots } from './bots.ts';
import type { Game } from './game.ts';
import { showMove } from './moves.ts';
import { type BrokenAt, type Chooser, Play, STOP } from './play.ts';
import { BROKEN } from './trial.ts';

export interface Field {
  bots: string[];
  players: number;
}

export type Layer = ({ name: 'tournament' } & Field) | { name: 'moves' };

type Params = Record<string, unknown>;

/** For the game at `point`. It reads only what it also keeps, so a layer may be put on twice. */
export function layered(model: AnyModel, layer: Layer, point: Params): AnyModel {
  const { name, version, earlierVersions, params, prepare, invariants, game } = model;
  const own = layer.name === 'moves' ? probeModel(game as Game) : dealModel(game as Game, layer, point);
  return { name, version, earlierVersions, params, prepare, invariants, game, ...own } as AnyModel;
}

/** The plays of one trial, and what went wrong in any of them. */
class Table {
  readonly #game: Game;
  readonly #setup: unknown;
  #plays = 0;
  #cutOff = 0;
  #broken: Map<string, BrokenAt> | undefined;

  constructor(game: Game, setup: unknown) {
    this.#game = game;
    this.#setup = setup;
  }

  /** Gives the payoffs. Plays that are handed the same `luck` all draw from its start. */
  play(params: Params, luck: Random, steer = (bots: Chooser) => bots): Soon<readonly number[]> {
    (luck as Stream).restart((luck as Stream).index);
    seedMathRandom(luck);
    const play = new Play(this.#game, params, luck, this.#setup);
    const settle = () => {
      this.#plays++;
      this.#cutOff += Number(play.end === 'cutOff');
      if (play.broken) this.#broken = new Map([...play.broken, ...(this.#broken ?? [])]);
      return [...play.payoffs()];
    };
    const playOut = () => after(seatBots(play, luck), (bots) => after(play.run(steer(bots)), settle));
    return lastly(playOut, () => play.close());
  }

  finish(outcome: Outcome): Outcome {
    return Object.assign(outcome, { cutOff: this.#cutOff / this.#plays, [BROKEN]: this.#broken });
  }
}

// A tournament's trial is one deal, in every seating of every pairing.

export const MOST_BOTS = 20;
/** A pairing has 2ⁿ - 2 seatings. */
export const MOST_SEATS = 10;

export function pairsOf<Item>(items: readonly Item[]): [Item, Item][] {
  return items.flatMap((one, index) => items.slice(index + 1).map((other): [Item, Item] => [one, other]));
}

/** Every way to fill the seats with both bots. In a game for one, each plays alone. */
export function seatingsOf([one, other]: [string, string], players: number): string[][] {
  if (players === 1) return [[one], [other]];
  return Array.from({ length: 2 ** players - 2 }, (_, index) =>
    Array.from({ length: players }, (_, seat) => (((index + 1) >> seat) & 1 ? one : other)),
  );
}

/** The parameters that seat these bots in a run. */
export const seated = (seats: string[]) => (seats.length > 1 ? { seats } : { bot: seats[0]! });

/** The outcomes of a deal. `lead` is there for its variance, which shows how far two bots' scores move together. */
export const DEAL = {
  matchup: (one: string, other: string) => `matchup.${one}.${other}`,
  score: (bot: string) => `score.${bot}`,
  seat: (seat: number) => `seat.${seat}`,
  lead: (one: string, other: string) => `lead.${one}.${other}`,
};

/** Those with the highest payoff share one win. */
function winsOf(payoffs: readonly number[]): number[] {
  const most = Math.max(...payoffs);
  const winners = payoffs.filter((payoff) => payoff === most).length;
  return payoffs.map((payoff) => (payoff === most ? 1 / winners : 0));
}

function dealModel(game: Game, { bots, players }: Field, point: Params): Partial<AnyModel> {
  const seat = (seats: string[]) => Object.freeze({ ...point, ...seated(seats) });
  const solos = players === 1 ? bots.map((bot) => seat([bot])) : [];
  const pairings = pairsOf(bots).map((pair) => ({
    places: pair.map((bot) => bots.indexOf(bot)) as [number, number],
    seatings: seatingsOf(pair, players).map((seats) => ({ seats, params: seat(seats) })),
    names: [DEAL.matchup(...pair), DEAL.matchup(pair[1], pair[0])] as const,
    lead: DEAL.lead(...pair),
  }));
  const scoreNames = bots.map(DEAL.score);
  const seatNames = Array.from({ length: players > 1 ? players : 0 }, (_, seat) => DEAL.seat(seat));
  const shares = [...pairings.flatMap(({ names }) => names), ...scoreNames, ...seatNames, 'cutOff'];

  async function trial(_: Params, random: Random, setup: unknown): Promise<Outcome> {
    const table = new Table(game, setup);
    const outcome: Record<string, number> = {};
    const [totals, seatWins] = [bots.map(() => 0), seatNames.map(() => 0)];
    const alone: number[] = [];
    for (const params of solos) alone.push(...(await table.play(params, random)));
    for (const { places, seatings, names } of pairings) {
      let won = 0;
      for (const { seats, params } of players > 1 ? seatings : []) {
        for (const [seat, win] of winsOf(await table.play(params, random)).entries()) {
          seatWins[seat]! += win;
          if (seats[seat] === bots[places[0]]) won += win;
        }
      }
      const score = players > 1 ? shareOf(won, seatings.length) : winsOf(places.map((place) => alone[place]!))[0]!;
      for (const side of [0, 1] as const) totals[places[side]]! += outcome[names[side]] = side ? 1 - score : score;
    }
    for (const [place, name] of scoreNames.entries()) outcome[name] = shareOf(totals[place]!, bots.length - 1);
    const plays = pairings.length * pairings[0]!.seatings.length;
    for (const [seat, name] of seatNames.entries()) outcome[name] = shareOf(seatWins[seat]!, plays);
    for (const { places, lead } of pairings) outcome[lead] = totals[places[0]]! - totals[places[1]]!;
    return table.finish(outcome);
  }
  const each = <Value>(value: Value) => Object.fromEntries(shares.map((name) => [name, value]));
  return { trial, bounds: () => each([0, 1]), outcomes: each({ share: true }) };
}

/** Shared wins may add up to a hair over the whole. */
const shareOf = (part: number, whole: number): number => Math.min(part / whole, 1);

// The trial of `--by move` counts the moves of the run's own play. It then plays a fresh deal twice, alike up to a
// random choice, where it forces moves of two kinds. No bot chose them, so nothing but the move sets the plays apart.

export const EFFECT = 'effect of ';
const [FORCED_LUCK, FORCED_CHOICES] = [`${RESERVED}luck of forced plays`, `${RESERVED}forced moves`];

function probeModel(game: Game): Partial<AnyModel> {
  function kindsOf(play: Play): string[] {
    return play.legal.map((move) => {
      const kind: unknown = game.kind ? play.call('kind()', game.kind, move) : showMove(move);
      if (typeof kind === 'string' || Number.isFinite(kind)) return String(kind);
      throw play.breach(`returned ${showMove(kind)} for ${showMove(move)}`, 'It must return a name');
    });
  }

  async function trial(params: Params, random: Random, setup: unknown): Promise<Outcome> {
    const table = new Table(game, setup);
    const [offered, taken]: [string[], string[]] = [[], []];
    let choices = 0;
    await table.play(params, random, (bots) => (play) => {
      if (play.end) return STOP;
      // A bot may reorder the list, so its choice is looked up afterwards.
      return after(bots(play), (pick) => {
        const kinds = kindsOf(play);
        const distinct = new Set(kinds);
        for (const kind of distinct) offered.push(kind);
        taken.push(kinds[pick]!);
        choices += Number(distinct.size > 1);
        return pick;
      });
    });
    if (choices === 0) return table.finish({ offered, taken });

    // The length of another play sets the moment. That of the same play would favour the deals that end soon after it.
    const [luck, chance] = [random.substream(FORCED_LUCK), random.substream(FORCED_CHOICES)];
    const moment = chance.int(1, choices);
    let fork: { seat: number; kinds: string[]; picks: number[] } | undefined;
    const forcing =
      (side: number) =>
      (bots: Chooser): Chooser => {
        let passed = 0;
        return (play) => {
          const kinds = passed < moment ? kindsOf(play) : [];
          if (!kinds.some((kind) => kind !== kinds[0]) || ++passed < moment) return bots(play);
          if (!fork) {
            const two = chance.shuffle(new Set(kinds)).slice(0, 2);
            const picks = two.map((kind) => chance.pick([...kinds.keys()].filter((pick) => kinds[pick] === kind)));
            fork = { seat: play.seat(), kinds: two, picks };
          }
          return fork.picks[side]!;
        };
      };
    const first = await table.play(params, luck, forcing(0));
    if (!fork) return table.finish({ offered, taken });
    const gain = first[fork.seat]! - (await table.play(params, luck, forcing(1)))[fork.seat]!;
    const [one, other] = fork.kinds as [string, string];
    const [better, worse] = gain === 0 ? [] : gain > 0 ? [[one], [other]] : [[other], [one]];
    return table.finish({ offered, taken, better, worse, [EFFECT + one]: gain, [EFFECT + other]: -gain });
  }
  return { trial };
}
