import { existsSync, fstatSync } from 'node:fs';
import { InputError } from '../sim/core/input/errors.ts';
import { identityOf, inodeOf } from '../sim/host/files/follow-links.ts';
import { reserveOutputs, watchReads } from '../sim/host/files/protect-inputs.ts';

const STANDARD_STREAMS = [1, 2];

/** The files that the shell has sent standard output and standard error to. */
function redirections(): string[] {
  const streams = STANDARD_STREAMS.map((descriptor) => fstatSync(descriptor, { bigint: true }));
  return streams.filter((stream) => stream.isFile()).map(inodeOf);
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

/**
 * Refuses an output that would overwrite another, or a file that the arguments, the other options or a `>` name: a
 * model may hand such a name to another program. From then on, whatever reads an output is refused.
 */
export function checkFileClashes(named: Record<'replaced' | 'kept' | 'inputs', unknown>): void {
  const [replaced, kept] = [textsIn(named.replaced), textsIn(named.kept)];
  const outputs = [...replaced, ...kept];
  if (outputs.length === 0) return;
  // A file may also be a value of `--set` or `--sweep`.
  const words = textsIn(named.inputs).flatMap((text) => [text, ...text.split(/[=,]/)]);
  const taken = new Set([...words.filter((word) => existsSync(word)).map(identityOf), ...redirections()]);
  for (const path of outputs) {
    if (taken.has(identityOf(path)))
      throw new InputError(`${path} is named for two purposes; writing it would lose the other`);
    taken.add(identityOf(path));
  }
  process.once('exit', reserveOutputs({ replaced, kept }));
  watchReads({ evenOwnThread: true });
}
