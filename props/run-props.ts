import { InputError } from '../sim/core/input/errors.ts';
import { checkWritable, WriteError } from '../sim/host/files/files.ts';
import { findFiles, matchFiles } from '../sim/host/files/find-files.ts';
import { describeEnvironment } from '../sim/host/installation.ts';
import { checkFile, sourceOf } from './check-file.ts';
import { checkFiles } from './check-files.ts';
import { countVerdicts, type PropsDocument } from './document.ts';
import { type PropsOptions, readOptions } from './options.ts';
import { storeFile, storeOf } from './runner/store.ts';

/** If a counterexample could not be stored, rejects at the end with a `WriteError` that holds the document. */
export async function runProps(options: PropsOptions = {}): Promise<PropsDocument> {
  const words = wordsOf(options);
  const found = words.length > 0 ? findFiles(words, ['props']) : [];
  const settings = { ...readOptions({ ...options, file: words[0] }), startMs: performance.now() };
  // The option `states` is a limit, and the field of that name a proof.
  const { workers, startMs, states: _, ...request } = settings;
  if (settings.store !== undefined) checkWritable(storeFile(settings.store, ''));
  const isAlone = !found[0]?.prefix;
  const otherStore = settings.store && settings.file && storeOf(settings.store, settings.file);
  const { properties, unstored, ...rest } = isAlone
    ? await checkFile(await sourceOf(settings.file), { ...settings, otherStore }, options)
    : await checkFiles(found, settings, options);
  const document: PropsDocument = {
    format: 1,
    kind: 'props',
    ...request,
    ...(words.length > 1 && { files: words }),
    ...rest,
    ...(options.signal?.aborted && { partial: true }),
    ...countVerdicts(properties),
    properties,
    timing: { wallSeconds: (performance.now() - startMs) / 1000, workers },
    environment: describeEnvironment(),
  };
  if (unstored.length > 0) throw new WriteError(unstored.join('\n'), document);
  return document;
}

/** The files, folders and globs to check. None stands for the catalogue. */
function wordsOf({ file = [], builtIn }: PropsOptions): string[] {
  const words = [file].flat();
  if (builtIn && words.length > 0)
    throw new InputError("--built-in checks shufflekit's own engines, so it takes no file");
  if (builtIn || words.length > 0) return words;
  if (matchFiles(['.'], ['props'], '.').length > 0) return ['.'];
  throw new InputError(
    'no file here has a name like NAME.props.ts. Name a file of properties or a game, as in: shufflekit props game.ts\n' +
      "To check shufflekit's own engines, give --built-in (in code, builtIn: true)",
  );
}
