import type { Variant } from './games.ts';

/** How a showdown ends for one player: among how many they share each pot, where 0 means that they lose it. */
export interface Split {
  high: number;
  /** Undefined when there is no second pot, or nobody qualifies for it. */
  low: number | undefined;
}

type PotEvent = keyof typeof TWO_POT_EVENTS;

const ONE_POT_EVENTS = {
  win: { label: 'wins alone', holds: (split: Split) => shareOf(split) === 1 },
  tie: { label: 'splits the pot', holds: (split: Split) => shareOf(split) > 0 && shareOf(split) < 1 },
};
const TWO_POT_EVENTS = {
  ...ONE_POT_EVENTS,
  scoop: { label: 'scoops', holds: ONE_POT_EVENTS.win.holds },
  winsHigh: { label: 'wins or shares the high', holds: ({ high }: Split) => high > 0 },
  winsLow: { label: 'wins or shares the low', holds: ({ low = 0 }: Split) => low > 0 },
  quartered: { label: 'gets a quarter of the pot', holds: (split: Split) => shareOf(split) === 1 / 4 },
};

const EVENT_LISTS = [ONE_POT_EVENTS, TWO_POT_EVENTS].map(Object.entries);

/** What is counted for each player, beside the share of the pot. */
export function potEvents({ pots }: Variant): [PotEvent, (typeof TWO_POT_EVENTS)[PotEvent]][] {
  return EVENT_LISTS[pots.length - 1] as ReturnType<typeof potEvents>;
}

export function shareOf({ high, low }: Split): number {
  const part = (ways: number) => (ways === 0 ? 0 : 1 / ways);
  return low === undefined ? part(high) : (part(high) + part(low)) / 2;
}

/** The players with the best of these strengths; none if nobody qualifies. */
export function winnersOf(strengths: readonly number[]): number[] {
  const best = strengths.reduce((most, strength) => Math.max(most, strength), 0);
  return strengths.flatMap((strength, player) => (strength === best && best > 0 ? [player] : []));
}

export function splitAmong(player: number, highWinners: number[], lowWinners: number[] = []): Split {
  const ways = (winners: number[]) => (winners.includes(player) ? winners.length : 0);
  return { high: ways(highWinners), low: lowWinners.length > 0 ? ways(lowWinners) : undefined };
}
