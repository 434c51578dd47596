import { checkKeys } from '../core/input/check-options.ts';
import { InputError, quote } from '../core/input/errors.ts';
import { DECLARED_FIELDS } from '../core/model/fields.ts';
import { formatFixed } from '../core/text/numbers.ts';
import { MOST_STEPS } from './game.ts';

const NEEDED = { start: '(params, random)', moves: '(state, params)', step: '(state, move, random, params)' };
const FUNCTIONS = [...Object.keys(NEEDED), 'isOver', 'observe', 'outcome', 'draw'];
const GROUPS = { invariants: 'invariant', bots: 'bot' };
const FIELDS = [...FUNCTIONS, ...Object.keys(GROUPS), 'maxSteps', ...DECLARED_FIELDS];

/** A game's file need not have been type-checked. */
export function checkGame(definition: Record<string, unknown>): void {
  if (typeof definition?.name !== 'string' || !definition.name) throw new InputError('defineGame needs a name');
  const game = `the game ${quote(definition.name)}`;
  checkKeys(game, 'field', definition, FIELDS);
  for (const [name, signature] of Object.entries(NEEDED)) {
    if (definition[name] === undefined) throw new InputError(`${game} needs a ${name}${signature}`);
  }
  for (const name of FUNCTIONS) if (definition[name] !== undefined) checkFunction(`${game}: ${name}`, definition[name]);
  for (const [group, member] of Object.entries(GROUPS)) {
    const members = definition[group] ?? {};
    if (typeof members !== 'object' || Symbol.iterator in members) {
      throw new InputError(`${game}: ${group} must be an object that holds each ${member} by its name`);
    }
    for (const [name, value] of Object.entries(members)) checkFunction(`${game}: the ${member} ${quote(name)}`, value);
  }
  const { maxSteps = 1, params } = definition as { maxSteps?: number; params?: { extend?: unknown; shape?: object } };
  if (!Number.isInteger(maxSteps) || maxSteps < 1 || maxSteps > MOST_STEPS) {
    throw new InputError(`${game}: maxSteps must be a whole number from 1 to ${formatFixed(MOST_STEPS)}`);
  }
  if (params && !params.extend) throw new InputError(`${game} must give its params as z.object({ … })`);
  if (params && 'bot' in params.shape!) {
    throw new InputError(`${game} cannot have a parameter of its own named "bot": that one picks from its bots`);
  }
}

function checkFunction(what: string, value: unknown): void {
  if (typeof value !== 'function') throw new InputError(`${what} must be a function`);
  // A promise would pass for true.
  if (value.constructor.name === 'AsyncFunction') throw new InputError(`${what} cannot be async. Only prepare may be`);
}
