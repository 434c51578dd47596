import * as fc from 'fast-check';

// What trips readers up: separators, signs, numbers out of range, invisible characters and the names of built-ins.
const TROUBLE = [
  ...' \n\r\t,;:.-+=*&#%"\'()[]{}0\0\ufeff\ud800',
  ...['..', '-1', '1e999', '4097', 'NaN', 'null', 'İ', 'ſ', '😀', '__proto__', 'constructor'],
];

/** Any text at all, but mostly one of `samples` with a few slips in it, which gets past a reader's first check. */
export function anyTextLike(...samples: string[]): fc.Arbitrary<string> {
  const words = samples.flatMap((sample) => sample.split(/[\s,]+/));
  const piece = fc.oneof(fc.constant(''), fc.constantFrom(...TROUBLE), fc.constantFrom(...words));
  const slips = fc.array(fc.tuple(fc.noBias(fc.nat(999)), fc.nat(4), piece), { maxLength: 5 });
  const damaged = fc.tuple(fc.constantFrom(...samples), slips).map(([sample, slips]) =>
    slips.reduce((text, [place, removed, added]) => {
      const at = place % (text.length + 1);
      return text.slice(0, at) + added + text.slice(at + removed);
    }, sample),
  );
  return fc.oneof(
    { weight: 1, arbitrary: fc.string({ unit: 'binary' }) },
    { weight: 2, arbitrary: fc.string({ unit: piece }) },
    { weight: 7, arbitrary: damaged },
  );
}
