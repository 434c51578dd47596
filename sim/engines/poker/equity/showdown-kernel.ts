import { type Kernel, loadKernel, reserveMemory } from '../../../core/load-kernel.ts';
import { wasmBase64 } from '../generated/showdown.ts';
import { deckCards, isWild } from '../variants/rules.ts';
import { type CardSet, cardSet } from './card-set.ts';
import { fillScoreTables, type TableAddresses } from './score-tables.ts';
import type { Situation } from './situation.ts';

/** See kernel/showdown.entry.ts. */
interface ShowdownExports extends TableAddresses {
  setRules(wildMinors: number, wildMajors: number, playsTwo: boolean, pots: number): void;
  addKeys(records: number, count: number): void;
  scoreHands(boardMinors: number, boardMajors: number, hands: number, count: number, scores: number): void;

  SEATS: number;
  SEAT_STARTS: number;
  BOARDS: number;
  DECK: number;
  BATCH_SHOWDOWNS: number;
  WINNERS: number;
  TURN_SLOTS: number;
  TIER_COUNTS: number;
  SAMPLER_END: number;
  setSeat(seat: number, takenCards: number, missingCards: number): void;
  setTable(seats: number, winnerCounts: number): void;
  setRanges(firstChoice: number, rangeSeats: number, isEven: boolean): void;
  setWholeTable(seats: number, turnTable: number): void;
  setTableSeat(seat: number, choices: number, records: number, choiceShift: number, isWeighted: boolean): void;
  setDeck(boardMinors: number, boardMajors: number, missingCards: number, liveCards: number): void;
  restart(): void;
  countFits(attempts: number): number;
  playBatch(count: number): void;

  GAIN_ROW: number;
  BLOCK_ROW: number;
  ROWS_PER_HAND: number;
  setMatchups(
    hands: number,
    rowBytes: number,
    types: number,
    opponentSpans: number,
    ways: number,
    scratch: number,
    totals: number,
    withSuit: boolean,
  ): void;
  addBoardClass(a: number, b: number, c: number, d: number, e: number, suitedRanks: number): void;
}

export const RECORD_BYTES = 16;
export const RECORD_WORDS: number = RECORD_BYTES / 4;

const ALIGNMENT = 32;

/** The kernel with its tables filled for one set of rules, and the memory after them to allocate from. */
export class ShowdownKernel {
  readonly wasm: Kernel<ShowdownExports> = loadKernel(wasmBase64);
  #free = this.wasm.SAMPLER_END;

  constructor({ variant, rules }: Situation) {
    reserveMemory(this.wasm, this.#free);
    fillScoreTables(this.wasm.memory.buffer, this.wasm, variant, rules);
    const wild = cardSet(deckCards(rules).filter((card) => isWild(card, rules)));
    this.wasm.setRules(wild.minors, wild.majors, variant.playsTwo, variant.pots.length);
  }

  /** The address of this many zeroed bytes. Views of the memory must be made after the last allocation. */
  allocate(bytes: number): number {
    const address = Math.ceil(this.#free / ALIGNMENT) * ALIGNMENT;
    this.#free = address + bytes;
    reserveMemory(this.wasm, this.#free);
    return address;
  }

  words(address: number, count: number): Uint32Array {
    return new Uint32Array(this.wasm.memory.buffer, address, count);
  }

  halfWords(address: number, count: number): Uint16Array {
    return new Uint16Array(this.wasm.memory.buffer, address, count);
  }

  /** Writes a record for each set of cards, and returns the address of the first. */
  putRecords(sets: readonly CardSet[], address = this.allocate(sets.length * RECORD_BYTES)): number {
    const words = this.words(address, sets.length * RECORD_WORDS);
    sets.forEach(({ minors, majors }, index) => {
      words[index * RECORD_WORDS] = minors;
      words[index * RECORD_WORDS + 1] = majors;
    });
    this.wasm.addKeys(address, sets.length);
    return address;
  }
}
