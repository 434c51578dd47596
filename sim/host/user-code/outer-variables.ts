// What a game keeps outside its state. No play need show it: a combination lock in a closure opens for none of them.
// Only a debugger sees such variables, so this asks Node's, within the thread and through no port.
import { type Runtime, Session } from 'node:inspector';
import { types } from 'node:util';
import type { GraphPlan, Outside } from '../../game/graph/stepper.ts';

/** What is watched, the nearest to the game's functions first. */
const MOST = { functions: 300, parts: 200_000, atEveryStep: 24 };
const CLOCKS: unknown[] = [Date.now, performance.now];
/** As esbuild prints one: `name = …`, `name += …` or `name++`, but no field, declaration or text of a message. */
const ASSIGNMENT =
  /(?<![.#'"`\p{ID_Continue}$]|(?:let|const|var) )([\p{ID_Continue}$]+)(?:\+\+|--| [-+*/%|&^?]{0,2}= (?!\$\{))/gu;
const PLAIN_TYPES = ['boolean', 'number', 'string'];
const HANDOVER = 'shufflekit.handover';

type Parts = [name: string, value: unknown][];
type Watched = { holder: object; owner: string | undefined; parts: Parts };

/** Follows the variables that the game's functions name, through objects and other functions. */
export function watchOuterVariables({ game, params, setup, bot }: GraphPlan): Outside {
  const watched: Watched[] = [];
  const owners = new Map<object, string>([
    [game, 'this'],
    [Object(params), 'params'],
    [Object(setup), 'setup'],
  ]);
  const unused = new Set<unknown>([globalThis, game.draw, !bot && game.bots, !bot && game.hidden]);
  const left = { ...MOST };
  debugging((lens) => {
    const scripts = new Set([game.start, game.step].map((own) => lens(own).script));
    for (const [holder, owner] of owners) {
      const isFunction = typeof holder === 'function';
      // A library that was loaded apart from the game is left alone.
      if (isFunction && !(left.functions-- > 0 && [undefined, ...scripts].includes(lens(holder).script))) continue;
      const parts = partsOf(holder, lens);
      watched.push({ holder, owner: isFunction ? undefined : owner, parts });
      for (const [name, part] of parts) {
        const isNew = Object(part) === part && !owners.has(part as object) && !types.isProxy(part);
        if (isNew && !unused.has(part)) owners.set(part as object, isFunction ? name : owner);
      }
      left.parts -= parts.length;
      if (left.parts < 0) break;
    }
  });
  const changed = () =>
    debugging((lens) => {
      for (const { holder, owner, parts } of watched) {
        const now = partsOf(holder, lens);
        const changed = now.find(([name, part], at) => name !== parts[at]?.[0] || !Object.is(part, parts[at][1]));
        if (changed || now.length < parts.length) return owner ?? changed?.[0];
      }
    });
  const data = watched.filter(({ holder, owner }) => owner && holder !== game && !Object.isFrozen(holder));
  return { changed, flickered: flickerOf(data), constants: new Set(watched.map(({ holder }) => holder)) };
}

/** Fields need no debugger. Those of small objects are watched, since large ones are mostly tables. */
function flickerOf(watched: Watched[]): Outside['flickered'] {
  const small = watched.filter(({ parts }) => parts.length <= MOST.atEveryStep).slice(0, MOST.atEveryStep);
  const fields = small.flatMap(({ holder, owner }) => {
    const isSized = holder instanceof Set || holder instanceof Map;
    const own = Object.entries(Object.getOwnPropertyDescriptors(holder)).filter(([, { writable }]) => writable);
    const names = isSized ? ['size'] : own.map(([name]) => name);
    return names.map((name) => ({ holder, name, owner, first: Reflect.get(holder, name), hasChanged: false }));
  });
  fields.splice(MOST.atEveryStep);
  return () => {
    for (const field of fields) {
      if (!Object.is((field.holder as Record<string, unknown>)[field.name], field.first)) field.hasChanged = true;
      else if (field.hasChanged) return field.owner;
    }
  };
}

/** A part that differs at every look. */
const everChanging = (name: string): Parts => [[name, Symbol()]];

function partsOf(holder: object, lens: Lens): Parts {
  if (CLOCKS.includes(holder)) return everChanging('the clock');
  if (Array.isArray(holder) || types.isTypedArray(holder) || holder instanceof Set || holder instanceof Map) {
    const items = holder instanceof Map ? [...holder].flat() : holder;
    return Array.from((items as unknown[]).slice?.(0, MOST.parts) ?? items, (item) => ['', item]);
  }
  const parts = Object.entries(Object.getOwnPropertyDescriptors(holder)).map(
    ([name, { value, get, set }]): Parts[0] => [name, get ?? set ?? value],
  );
  const prototype = Object.getPrototypeOf(holder);
  if (prototype === Object.prototype || prototype === null) return parts;
  return [...parts, ['class', prototype.constructor], ...lens(holder).hidden()];
}

/** Tells where a function was written, and gives a function's variables, an object's private fields or a WeakMap's entries. */
type Lens = (holder: object) => { script: string | undefined; hidden(): Parts };

function debugging<Result>(work: (lens: Lens) => Result): Result {
  const session = new Session();
  session.connect();
  function ask<Reply>(method: string, params: object): Reply {
    let reply: unknown;
    // Within a thread, the answer comes at once.
    session.post(`Runtime.${method}`, params, (_, result) => {
      reply = result;
    });
    return reply as Reply;
  }
  // The debugger knows an object by an id, so values cross over in a box that both sides can reach.
  const box: { value?: unknown } = {};
  Reflect.set(globalThis, Symbol.for(HANDOVER), box);
  const boxId = ask<Runtime.EvaluateReturnType>('evaluate', { expression: `this[Symbol.for('${HANDOVER}')]` }).result;
  Reflect.deleteProperty(globalThis, Symbol.for(HANDOVER));
  const onBox = (body: string, ...given: object[]) =>
    ask<Runtime.CallFunctionOnReturnType>('callFunctionOn', {
      objectId: boxId.objectId,
      functionDeclaration: `function (given) { ${body} }`,
      arguments: given,
    }).result;
  function take({ objectId, value, unserializableValue }: Runtime.RemoteObject): unknown {
    onBox('this.value = given', { objectId, value, unserializableValue });
    return box.value;
  }

  function lens(holder: object): ReturnType<Lens> {
    box.value = holder;
    const { internalProperties = [], privateProperties = [] } = ask<
      Record<string, Runtime.InternalPropertyDescriptor[]>
    >('getProperties', { objectId: onBox('return this.value').objectId, ownProperties: true });
    const partsIn = ({ name, value }: Runtime.InternalPropertyDescriptor): Parts => {
      if (!value) return [];
      if (name === '[[Scopes]]') return variablesOf(holder, take(value) as Scope[]);
      if (name === '[[Entries]]') return Array.from(take(value) as { value: unknown }[], (it) => ['', it.value]);
      return /^(#|\[\[(TargetFunction|BoundThis))/.test(name) ? [[name, take(value)]] : [];
    };
    return {
      script: internalProperties.find(({ name }) => name === '[[FunctionLocation]]')?.value?.value.scriptId,
      hidden: () => [...internalProperties, ...privateProperties].flatMap(partsIn),
    };
  }
  try {
    return work(lens);
  } finally {
    session.disconnect();
  }
}

interface Scope {
  object: Record<string, unknown>;
}

/** Those that the function's text names. The last scope is the global object, of which only added fields count. */
function variablesOf(user: object, scopes: Scope[]): Parts {
  // A generator that is under way has scopes too.
  if (typeof user !== 'function') return Object.entries(scopes[0]?.object ?? {});
  const text = Function.prototype.toString.call(user);
  const clock = /\b(Date|performance)\.now\(\)|\bnew Date\(\)/.exec(text);
  if (clock) return everChanging(clock[0]);
  const assigned = new Set(Array.from(text.matchAll(ASSIGNMENT), ([, name]) => name));
  return [...new Set(text.match(/[\p{ID_Start}$_][\p{ID_Continue}$]*/gu))].flatMap((name): Parts => {
    const field = Array.from(scopes, ({ object }) => Object.getOwnPropertyDescriptor(object, name)).find(Boolean);
    if (!field?.enumerable) return [];
    // A flag or a count may be set in so few plays that no sample sees it. An object may be a table that is made once.
    return assigned.has(name) && PLAIN_TYPES.includes(typeof field.value) ? everChanging(name) : [[name, field.value]];
  });
}
