import { InputError } from '../../../../core/input/errors.ts';
import { MOST_CELLS_A_SIDE } from '../grid.ts';
import { mustBe } from './fields.ts';
import { TOO_LARGE } from './tile-rows.ts';

/** How many tiles a block of this size holds. */
export function checkedArea(width: number, height: number): number {
  if (Math.max(width, height) > MOST_CELLS_A_SIDE)
    throw new InputError(`it has ${width} × ${height} tiles, and ${TOO_LARGE}`);
  return width * height;
}

export function idsOfList(list: readonly unknown[]): Uint32Array {
  const faulty = list.findIndex((id) => typeof id !== 'number' || id >>> 0 !== id);
  if (faulty >= 0) throw faultyId(faulty, list[faulty]);
  return new Uint32Array(list as number[]);
}

/** Splitting would make a string of each of up to 16 million tiles. */
export function idsOfCsv(text: string): Uint32Array {
  const ids = new Uint32Array(Math.ceil(text.length / 2));
  const field = /\s*(\d{1,10})\s*(?:,\s*|$)/y;
  let count = 0;
  for (let start = 0; start < text.length; start = field.lastIndex) {
    const id = Number(field.exec(text)?.[1]);
    if (id >>> 0 !== id)
      throw faultyId(
        count,
        text
          .slice(start, start + 100)
          .split(',')[0]!
          .trim(),
      );
    ids[count++] = id;
  }
  return ids.subarray(0, count);
}

export function checkedCount(ids: Uint32Array, width: number, height: number): Uint32Array {
  if (ids.length === width * height) return ids;
  throw new InputError(`it holds ${ids.length} tiles, but its size of ${width} × ${height} needs ${width * height}`);
}

function faultyId(index: number, id: unknown): InputError {
  return mustBe(`entry ${index + 1} of its data`, 'a whole number from 0 to 4,294,967,295', id);
}
