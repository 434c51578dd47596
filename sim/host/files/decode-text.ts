import { isAscii } from 'node:buffer';
import { createRequire } from 'node:module';
import { InputError } from '../../core/input/errors.ts';

const ENCODINGS = ['utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];
const require = createRequire(import.meta.url);

/** Text as people save it (UTF-8, UTF-16 or Windows-1252, any line ends), without its BOM and with `\n` line ends. */
export function decodeText(bytes: Buffer): string {
  // The libraries take longer to load than most commands take to run, and plain ASCII has nothing to decode.
  const text = isAscii(bytes) && !bytes.includes(0) ? bytes.toString() : decode(bytes);
  // Files joined with `cat` have a BOM in the middle, and DOS tools end a file with Ctrl-Z.
  const clean = text.replaceAll('\uFEFF', '').replace(/\r\r\n|\r\n?/g, '\n');
  return clean.endsWith('\x1a') ? clean.slice(0, -1) : clean;
}

function decode(bytes: Buffer): string {
  const { chardet }: typeof import('jschardet') = require('jschardet');
  const iconv: typeof import('iconv-lite') = require('iconv-lite');
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length });
  if (!encoding) throw new InputError('not a text file in UTF-8, UTF-16 or Windows-1252');
  return iconv.decode(bytes, encoding);
}
