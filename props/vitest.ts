// `shufflekit/vitest`: properties and games as tests, with the store and the search of `shufflekit props`.

import { test } from 'vitest';
import { checkKeys } from '../sim/core/input/check-options.ts';
import { checkHere } from './check-here.ts';
import type { Checked } from './check-listed.ts';
import { isGame, propertiesOf } from './define-props.ts';
import type { PropertyResult } from './document.ts';
import { failureLines, staleText } from './failure-text.ts';
import { membersOf, propertyNames } from './game/tasks.ts';
import { type PropsOptions, readOptions } from './options.ts';

const OPTIONS = ['store', 'runs', 'seconds', 'states', 'seed', 'timeout', 'params'] as const;
/** A search may well outlast vitest's five seconds. */
const SPARE_SECONDS = 300;

export type TestPropsOptions = Pick<PropsOptions, (typeof OPTIONS)[number]>;

/** Registers a test for each property, or for each invariant and goal of a game. Stored counterexamples are tried first. */
export function testProps(propertiesOrGame: object, options: TestPropsOptions = {}): void {
  checkKeys('testProps', 'option', options, OPTIONS);
  const { seed, seconds } = readOptions(options);
  const game = isGame(propertiesOrGame) && propertiesOrGame.game;
  const names = game ? propertyNames(membersOf(game)) : [...propertiesOf(propertiesOrGame).keys()];
  let search: Promise<Checked> | undefined;

  function check(name: string): Promise<Checked> {
    if (!game)
      return checkHere(propertiesOrGame, { ...options, seed, seconds: seconds && seconds / names.length }, name);
    // One search serves all of a game's tests.
    search ??= checkHere(propertiesOrGame, { ...options, seed, filter: names });
    return search;
  }

  for (const name of names) {
    test(name, { timeout: 1000 * ((seconds ?? 0) + SPARE_SECONDS) }, async ({ task }) => {
      // Tells `shufflekit/vitest/setup` to keep out.
      Object.assign(task.meta, { testProps: true });
      const { properties, unstored } = await check(name);
      judge(properties.find((property) => property.name === name)!, unstored);
    });
  }
}

function judge(property: PropertyResult, unstored: string[]): void {
  const { failure, stale = [] } = property;
  for (const play of stale) console.warn(staleText(play));
  if (property.doubt) throw new Error(`Inconclusive. ${property.doubt}.`);
  if (!failure) return;
  const { repeat, storeFile } = failure;
  const lines = [
    ...failureLines(property, failure),
    '',
    ...(storeFile ? [`It is kept in ${storeFile}.`] : unstored),
    ...(repeat
      ? [
          `To repeat it, give testProps { seed: ${JSON.stringify(repeat.seed)}, runs: ${repeat.runs}${repeat.states ? `, states: ${repeat.states}` : ''} }.`,
        ]
      : []),
  ];
  throw new Error(lines.join('\n'));
}
