// Who chooses the moves: the built-in bots, a game's own, and which of them sits where.
import { parseAmount } from '../core/input/amount.ts';
import { InputError, quote } from '../core/input/errors.ts';
import { unknownName } from '../core/input/unknown-name.ts';
import { type Random, RESERVED } from '../core/random/random.ts';
import { after, type Soon } from '../core/soon.ts';
import { bestPlayer, refusalOfBest } from './best.ts';
import { type Game, hasSeats, randomBot } from './game.ts';
import { checkCopies, View } from './look-ahead.ts';
import { searchBot } from './mcts.ts';
import { indexOfMove } from './moves.ts';
import { type Chooser, type Play, STOP } from './play.ts';

/** The stream of seat 0. The game's chance is the trial's own, so a list of moves replays without the bots. */
export const BOT_STREAM = `${RESERVED}bot`;

/** Gives a place in `play.legal`. `random` is its seat's own. */
export type Decider = (play: Play, random: Random) => Soon<number>;

interface BuiltInBot {
  /** What N may be in `NAME:N`, if the bot takes one. */
  count?: { usual: number; most: number };
  /** Why it cannot play this game, as in "needs payoffs". Whatever the game, it needs `payoffs` and `hidden`. */
  refusal?(game: Game, params: unknown): string | undefined;
  decider(name: string, count: number): Decider;
}

/** Besides `random`, which is among every game's own. A game's own bot of the same name takes precedence. */
const BUILT_IN_BOTS: Record<string, BuiltInBot> = {
  mcts: {
    count: { usual: 200, most: 1e6 },
    decider: searchBot,
  },
  best: { refusal: refusalOfBest, decider: bestPlayer },
};

const HIDDEN_FORMS = `must be told what a seat cannot see, or it would cheat. Give the game one of:
  hidden: 'nothing',
  hidden: (state, seat, random, params) => a state that looks the same to that seat, with the rest dealt anew`;

export function botNames({ bots, payoffs }: Game): string[] {
  return [...new Set([...Object.keys(bots), ...(payoffs ? Object.keys(BUILT_IN_BOTS) : [])])];
}

function builtInBot(game: Game, name: string): { bot: BuiltInBot; count: number } {
  const [, kind = '', count] = /^(.*?)(?::(.*))?$/s.exec(name.toLowerCase())!;
  const bot = Object.hasOwn(BUILT_IN_BOTS, kind) ? BUILT_IN_BOTS[kind] : undefined;
  if (!bot || (count !== undefined && !bot.count)) throw unknownName('bot', name, botNames(game));
  const what = `the N of the bot ${kind}:N`;
  return { bot, count: count === undefined ? (bot.count?.usual ?? 0) : parseAmount(what, count, 1, bot.count!.most) };
}

/** Throws an `InputError` for a bot that is unknown, or that cannot play this game. */
export function checkBot(game: Game, name: string, params: unknown): void {
  const isOwn = Object.hasOwn(game.bots, name);
  const bot = isOwn ? undefined : builtInBot(game, name).bot;
  const refusal =
    (bot && !game.payoffs && 'needs the game to have payoffs(state, params), a number for each seat') ||
    (bot && !game.hidden && HIDDEN_FORMS) ||
    (playsOnCopies(game, name) && game.close && !game.copy && 'needs a copy(state), since the game has a close()') ||
    bot?.refusal?.(game, params);
  if (refusal) throw new InputError(`the bot ${quote(name)} ${refusal}`);
}

function playsOnCopies({ bots, hidden }: Game, name: string): boolean {
  return !Object.hasOwn(bots, name) || (typeof hidden === 'function' && bots[name] !== randomBot);
}

const pickAny: Decider = ({ legal }, random) => random.int(0, legal.length - 1);

/** No bot that it gives sees what its seat cannot. */
export function deciderOf(game: Game, name: string): Decider {
  if (!Object.hasOwn(game.bots, name)) {
    const { bot, count } = builtInBot(game, name);
    return bot.decider(name, count);
  }
  const own = game.bots[name]!;
  if (own === randomBot) return pickAny;
  if (typeof game.hidden !== 'function') return (play, random) => play.ask(name, own, play.legal, random);
  return (play, random) => {
    const view = new View(play, name, random);
    // The moves are the view's too, since their order could give the deal away.
    function ask(): Soon<number> {
      const shown = [...view.play.legal];
      return after(view.play.ask(name, own, shown, random), (pick) => indexOfMove(play.legal, shown[pick]));
    }
    return view.apart(random, () => view.visit(random, ask));
  };
}

/** The bot of each seat. */
export function seatedBots(game: Game, params: unknown, players: number): readonly string[] {
  const { bot, seats } = params as { bot: string; seats?: string[] };
  return (hasSeats(game) && seats) || new Array(players).fill(bot);
}

/** The bot's stream, if all moves are one seat's and made at random. */
export function loneRandomBot({ game, params }: Play, random: Random): Random | undefined {
  const isRandom = !hasSeats(game) && game.bots[(params as { bot: string }).bot] === randomBot;
  return isRandom ? random.substream(BOT_STREAM) : undefined;
}

/** The chooser of a whole play, which must not have started yet. `random` is the trial's. */
export function seatBots(play: Play, random: Random): Soon<Chooser> {
  const { game, params, players } = play;
  const choices = loneRandomBot(play, random);
  // Plays may be a step long, so the commonest kind is spared the lists below.
  if (choices) return ({ legal, end }) => (end === undefined ? choices.int(0, legal.length - 1) : STOP);
  const names = seatedBots(game, params, players);
  const deciders = names.map((name) => deciderOf(game, name));
  const streams = names.map((_, seat) => random.substream(seat === 0 ? BOT_STREAM : `${BOT_STREAM} ${seat}`));
  const choose: Chooser = () => {
    if (play.end !== undefined) return STOP;
    const seat = play.seat();
    return deciders[seat]!(play, streams[seat]!);
  };
  const copying = names.find((name) => playsOnCopies(game, name));
  return copying === undefined ? choose : after(checkCopies(play, copying), () => choose);
}
