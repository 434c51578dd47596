import { type Document, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, visit } from 'yaml';
import { InputError } from './errors.ts';
import { OptionError } from './option-error.ts';
import { Written } from './written.ts';

/** What a file is meant to hold. */
interface YamlKind {
  /** Such as `experiment`. */
  noun: string;
  /** Said of a file that is no map of keys. */
  shape: string;
  /** The usual spelling of a key at the top. */
  canonicalKey(key: string): string;
}

interface YamlMap {
  /** Its values are `Written`, except for bare words. */
  plain: Record<string, unknown>;
  /** Puts the file and line in front of an error about one of the file's options. */
  locate(error: OptionError): InputError;
}

/** The start of a `//` comment, as people put in JSON, or of a fence copied along from Markdown. */
const FOREIGN_LINE = /^[ \t]*(?=\/\/|```)/gm;
/** Makes a YAML comment of such a line, and is taken out again where it lands in a string. No decoded text has a BOM. */
const COMMENT_MARK = '#\uFEFF';

/** Reads the map of keys in a YAML or JSON text. `path` is for messages. */
export function readYamlMap(text: string, path: string, { noun, shape, canonicalKey }: YamlKind): YamlMap {
  const lineCounter = new LineCounter();
  const options = { merge: true, prettyErrors: false, logLevel: 'error', lineCounter } as const;
  const document = parseDocument(text.replace(FOREIGN_LINE, `$&${COMMENT_MARK}`), options);
  const place = (offset: number): string => `${path}:${lineCounter.linePos(offset).line}`;
  const [problem] = [...document.errors, ...document.warnings];
  if (problem) {
    const message =
      problem.code === 'MULTIPLE_DOCS' ? `a file holds one ${noun}, but another begins here` : problem.message;
    throw new InputError(`${place(problem.pos[0])}: ${message}`);
  }
  if (!isMap(document.contents)) throw new InputError(`${path}: ${shape}`);

  const offsets = new Map<string, number>();
  function noteOffsets(node: unknown, prefix: string): void {
    const note = (key: string, start: Node | null, value: unknown): void => {
      const option = (prefix + key).toLowerCase();
      if (start?.range) offsets.set(option, start.range[0]);
      noteOffsets(value, `${option}.`);
    };
    if (isSeq<Node>(node)) for (const [index, item] of node.items.entries()) note(String(index), item, item);
    if (isMap<Node>(node))
      for (const { key, value } of node.items) note(prefix ? String(key) : canonicalKey(String(key)), key, value);
  }
  function locate({ option, message }: OptionError): InputError {
    const keys = option.toLowerCase().split('.');
    const offset = keys
      .map((_, index) => offsets.get(keys.slice(0, index + 1).join('.')))
      .findLast((it) => it !== undefined);
    return new InputError(`${offset === undefined ? path : place(offset)}: ${message}`);
  }
  noteOffsets(document.contents, '');
  keepSpellings(document);
  try {
    const plain = document.toJS();
    // Refuses an alias that holds itself.
    JSON.stringify(plain);
    return { plain, locate };
  } catch (error) {
    throw locate(new OptionError('', (error as Error).message));
  }
}

/** Makes each value `Written`, except for bare words, which are read as they would be after a flag. */
function keepSpellings(document: Document): void {
  visit(document, {
    Node(role, node) {
      if (role === 'key') return visit.SKIP;
      if (!isScalar(node)) return undefined;
      const { value, type, source } = node;
      if (typeof value === 'number' || typeof value === 'boolean') node.value = new Written(value, source);
      if (typeof value === 'string' && type !== 'PLAIN') node.value = new Written(value.replaceAll(COMMENT_MARK, ''));
      return undefined;
    },
  });
}
