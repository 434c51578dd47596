import { Decompress } from 'fzstd';
import { Inflate } from 'pako';
import { InputError, messageOf, quote } from '../../../../../core/input/errors.ts';
import { bytesOfBase64 } from '../../../../../core/text/base64.ts';
import { formatFixed } from '../../../../../core/text/numbers.ts';

type Unpacker = (packed: Uint8Array, take: (piece: Uint8Array) => void) => void;

const inflate: Unpacker = (packed, take) => {
  const stream = new Inflate({ chunkSize: Math.min(2 ** 16, 16 * packed.length + 64) });
  stream.onData = take;
  if (!stream.push(packed, true)) throw new Error(stream.msg);
};

const UNPACKERS = new Map<string, Unpacker>([
  ['', (packed, take) => take(packed)],
  ['zlib', inflate],
  ['gzip', inflate],
  ['zstd', (packed, take) => new Decompress(take).push(packed, true)],
]);

/** The tile ids in base64 text. It stops as soon as there are more than `count`, so that no layer can unpack for ever. */
export function unpackIds(base64: string, compression: string, count: number): Uint32Array {
  const unpack = UNPACKERS.get(compression);
  if (!unpack) throw new InputError(`the compression ${quote(compression)} is none of zlib, gzip and zstd`);
  const bytes = new Uint8Array(4 * count);
  let length = 0;
  try {
    unpack(bytesOfBase64(base64), (piece) => {
      if (length + piece.length > bytes.length) {
        throw new InputError(`its data unpacks past the limit that its size sets, ${formatFixed(count)} tiles`);
      }
      bytes.set(piece, length);
      length += piece.length;
    });
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`its ${compression || 'base64'} data is damaged or cut short: ${messageOf(error)}`);
  }
  // Little-endian, as WebAssembly's memory is too.
  return new Uint32Array(bytes.buffer, 0, length >> 2);
}
