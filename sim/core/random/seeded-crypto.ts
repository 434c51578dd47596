// The random functions of node:crypto and Web Crypto, made to follow a trial's seed. Keys and ciphers are left alone.
import type { Random } from './random.ts';

type Draw = 'crypto.randomInt' | 'crypto bytes';
// biome-ignore lint/suspicious/noExplicitAny: the arguments are those of whichever function is wrapped
type Native = (...args: any[]) => any;

/** `streamFor` gives nothing outside a trial, and the functions are then their own. */
export function interceptCrypto(streamFor: (draw: Draw) => Random | undefined): void {
  const { process } = globalThis;
  const node = process?.getBuiltinModule?.('node:crypto');
  if (!node) return;
  const { randomFillSync } = node;

  /** The real function checks the arguments and makes the result, which `redraw` then replaces. */
  function wrap(owner: object, name: string, draw: Draw, redraw: Native, withoutCallback?: Native): void {
    const native = (owner as Record<string, Native>)[name]!;
    (owner as Record<string, Native>)[name] = function (this: unknown, ...args: unknown[]) {
      const random = streamFor(draw);
      if (!random) return native.apply(this, args);
      const callback = typeof args.at(-1) === 'function' ? (args.pop() as Native) : undefined;
      const value = redraw(random, (withoutCallback ?? native).apply(this, args), ...args);
      return callback ? process.nextTick(callback, null, value) : value;
    };
  }
  const whole = (random: Random, target: ArrayBufferView) => fill(random, target);
  const web = Object.getPrototypeOf(node.webcrypto);
  wrap(node, 'randomInt', 'crypto.randomInt', (random, _, first, second) =>
    second === undefined ? random.int(0, first - 1) : random.int(first, second - 1),
  );
  wrap(node, 'randomBytes', 'crypto bytes', whole);
  wrap(node, 'randomFillSync', 'crypto bytes', (random, target, _, ...part) => fill(random, target, ...part));
  wrap(
    node,
    'randomFill',
    'crypto bytes',
    (random, target, _, ...part) => fill(random, target, ...part),
    randomFillSync,
  );
  wrap(node, 'randomUUID', 'crypto bytes', uuid);
  wrap(web, 'getRandomValues', 'crypto bytes', whole);
  wrap(web, 'randomUUID', 'crypto bytes', uuid);
  // For `import { randomInt } from 'node:crypto'`.
  process.getBuiltinModule('node:module').syncBuiltinESMExports();
}

/** `offset` and `size` count the items of a typed array. */
function fill<Target extends ArrayBufferView | ArrayBuffer>(
  random: Random,
  target: Target,
  offset = 0,
  size?: number,
): Target {
  const all = ArrayBuffer.isView(target)
    ? new Uint8Array(target.buffer, target.byteOffset, target.byteLength)
    : new Uint8Array(target);
  const width = (target as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  const bytes = all.subarray(offset * width, size === undefined ? undefined : (offset + size) * width);
  for (let index = 0; index < bytes.length; index++) bytes[index] = random.uint32();
  return target;
}

function uuid(random: Random): string {
  const digit = (mark: string) => (mark === 'x' ? random.uint32() & 15 : 8 | (random.uint32() & 3)).toString(16);
  return 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit);
}
