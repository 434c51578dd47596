// Writes choices into the kernel, as kernel/sample/choice-layout.ts lays them out.
import { RECORD_BYTES, type ShowdownKernel } from '../showdown-kernel.ts';
import type { Choice, Group } from './choices.ts';
import { joinTurns, TURNS, turnHand } from './choices.ts';

const HEADER_WORDS = 2;
const ENTRY_WORDS = 5;

export function putGroups(kernel: ShowdownKernel, groups: Group[]): void {
  const first = groups.reduceRight((nextGroup, group) => {
    const records = group.ranges.map((hands) => kernel.putRecords(hands));
    return putChoices(kernel, group.first, (seat, hand) => records[seat]! + hand * RECORD_BYTES, nextGroup);
  }, 0);
  const isEven = groups.every(({ ranges, first }) => ranges.length === 1 && !isWeighted(first));
  kernel.wasm.setRanges(first, groups.flatMap(({ ranges }) => ranges).length, isEven, 0);
}

/** For kernel/sample/draw-table.ts. */
export function putWholeTable(kernel: ShowdownKernel, { ranges, first }: Group): void {
  const { TURN_SLOTS } = kernel.wasm;
  const turnTable = kernel.allocate(TURNS.length * TURN_SLOTS);
  TURNS.forEach((outer, index) => {
    const row = TURNS.map((inner) => joinTurns(outer, inner));
    new Uint8Array(kernel.wasm.memory.buffer).set(row, turnTable + index * TURN_SLOTS);
  });
  const records = ranges.map((hands) =>
    kernel.putRecords(hands.flatMap((hand) => TURNS.map((turn) => turnHand(hand, turn)))),
  );
  const addressOf = (seat: number, hand: number) => records[seat]! + hand * TURNS.length * RECORD_BYTES;
  kernel.wasm.setRanges(putChoices(kernel, first, addressOf, 0), ranges.length, false, turnTable);
}

function putChoices(
  kernel: ShowdownKernel,
  first: Choice,
  addressOf: (seat: number, hand: number) => number,
  nextGroup: number,
): number {
  // Seat by seat, so that the choices of one seat lie together.
  const offsets = new Map([[first, 0]]);
  const wordsOf = ({ options }: Choice) => HEADER_WORDS + ENTRY_WORDS * options.length;
  let size = wordsOf(first);
  for (const { options } of offsets.keys()) {
    for (const { next } of options) {
      if (!next || offsets.has(next)) continue;
      offsets.set(next, size);
      size += wordsOf(next);
    }
  }
  const address = kernel.allocate(4 * size);
  const words = kernel.words(address, size);
  for (const [choice, offset] of offsets) {
    const { seat, options } = choice;
    const { fills, aliases } = aliasTable(choice);
    function putOutcome(at: number, { hand, turn, next }: Choice['options'][number]): void {
      words[at] = addressOf(seat, hand) + turn;
      words[at + 1] = next ? address + 4 * offsets.get(next)! : nextGroup;
    }
    words[offset] = options.length;
    words[offset + 1] = Number(isWeighted(choice));
    options.forEach((option, index) => {
      const at = offset + HEADER_WORDS + ENTRY_WORDS * index;
      words[at] = Math.min(fills[index]! * 2 ** 32, 2 ** 32 - 1);
      putOutcome(at + 1, option);
      putOutcome(at + 3, options[aliases[index]!]!);
    });
  }
  return address;
}

function isWeighted({ options }: Choice): boolean {
  return options.some(({ weight }) => weight !== options[0]!.weight);
}

/** Vose's alias method: each entry is filled up to the mean weight from one heavier entry. */
function aliasTable({ options, total }: Choice): { fills: number[]; aliases: number[] } {
  const fills = options.map(({ weight }) => (weight * options.length) / total);
  const aliases = fills.map((_, index) => index);
  const light = aliases.filter((index) => fills[index]! < 1);
  const heavy = aliases.filter((index) => fills[index]! >= 1);
  while (light.length > 0 && heavy.length > 0) {
    const [filled, donor] = [light.pop()!, heavy.at(-1)!];
    aliases[filled] = donor;
    fills[donor]! -= 1 - fills[filled]!;
    if (fills[donor]! < 1) light.push(heavy.pop()!);
  }
  return { fills, aliases };
}
