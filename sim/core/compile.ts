// Functions written at run time for one shape of a user's objects. V8 reads a field that the code names several times as
// fast as one whose name is in a variable. Whatever is compiled has a general twin, which takes all other shapes.

const MOST_COMPILED = 256;
const compiled = new Map<string, unknown>();

/** A user's name as it may stand in source, as a key or between brackets. */
export const literal = (name: string): string => JSON.stringify(name);

/** Source that runs `otherwise` unless `object` has just these fields, which it reads into `value0`, `value1`… */
export function readFields(object: string, names: readonly string[], otherwise: string): string {
  const read = (name: string, place: number) =>
    `const value${place} = ${object}[${literal(name)}]; if (value${place} === undefined) ${otherwise};`;
  return `let fields = 0;
    for (const name in ${object}) fields++;
    if (fields !== ${names.length}) ${otherwise};
    ${names.map(read).join('\n')}`;
}

/** The same source gives the same function, which so stays optimised. Nothing, where the host forbids compiling. */
export function compile<Compiled>(parameters: string, body: string): Compiled | undefined {
  const key = `${parameters}\n${body}`;
  if (!compiled.has(key)) {
    if (compiled.size === MOST_COMPILED) compiled.clear();
    try {
      compiled.set(key, new Function(parameters, `'use strict'; ${body}`));
    } catch (error) {
      if (!(error instanceof EvalError)) throw error;
    }
  }
  return compiled.get(key) as Compiled | undefined;
}
