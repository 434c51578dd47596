// `step: (state) => buy(state)` returns whatever `buy` does, and a receipt must not be taken for the next state.

/**
 * A field of `state` that `next` lacks and that the game goes on reading, if `next` has kept less than half of them. A
 * state may change its shape as it likes, so long as none of `readers` asks for what is gone.
 */
export function fieldLostIn(next: object, state: object, readers: (state: object) => void): string | undefined {
  const fields = Array.isArray(state) ? [] : Object.keys(state);
  for (let kind = Object.getPrototypeOf(state); kind; kind = Object.getPrototypeOf(kind)) {
    fields.push(...Object.getOwnPropertyNames(kind).filter((name) => !(name in Object.prototype)));
  }
  const lost = fields.filter((name) => !(name in next));
  if (lost.length * 2 <= fields.length) return undefined;
  let missed: string | undefined;
  readers(
    new Proxy(next, {
      get(_, name) {
        if (typeof name === 'string' && name in state && !(name in next)) missed ??= name;
        return Reflect.get(next, name);
      },
    }),
  );
  return missed;
}

/** The quick test, made at every step that returns an object. */
export function hasFieldsOf(next: object, state: object): boolean {
  if (next.constructor !== state.constructor) return false;
  if (state.constructor === Object) for (const name in state) if (!(name in next)) return false;
  return true;
}
