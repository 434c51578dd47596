import { InputError, quote } from '../../../../../core/input/errors.ts';
import type { Block } from '../../scene/scene.ts';
import type { Fields } from '../fields.ts';
import { checkedArea, checkedCount, idsOfCsv, idsOfList } from '../tile-ids.ts';
import { unpackIds } from './unpack.ts';

/** A tile layer's chunks, or the whole layer as one. */
export function chunksOf(layer: Fields, isInfinite: boolean): Fields[] {
  if (layer.has('chunks')) return layer.list('chunks');
  const { data = '' } = layer.raw;
  const isBlank = (typeof data === 'string' ? data.trim() : layer.values('data')).length === 0;
  // An empty layer of an infinite map has a size, but no chunk.
  return isInfinite && isBlank ? [] : [layer];
}

export function areaOf(chunk: Fields): number {
  return checkedArea(chunk.whole('width', 0), chunk.whole('height', 0));
}

export function* blocksOf(layer: Fields, chunks: Fields[]): Generator<Block> {
  for (const chunk of chunks) {
    const [width, height] = [chunk.number('width'), chunk.number('height')];
    const ids = checkedCount(idsOf(layer, chunk), width, height);
    yield { x: chunk.number('x', 0), y: chunk.number('y', 0), width, ids };
  }
}

function idsOf(layer: Fields, chunk: Fields): Uint32Array {
  const { data } = chunk.raw;
  if (typeof data !== 'string') return idsOfList(chunk.values('data'));
  const encoding = layer.text('encoding').toLowerCase();
  if (encoding === 'csv') return idsOfCsv(data.trim());
  if (encoding === 'base64') return unpackIds(data, layer.text('compression').toLowerCase(), areaOf(chunk));
  throw new InputError(`the encoding ${quote(encoding)} is neither csv nor base64`);
}
