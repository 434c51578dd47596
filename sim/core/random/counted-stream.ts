import { type Random, Stream } from './random.ts';

/** A stream that knows whether luck had a part in what it was used for. */
export class CountedStream extends Stream {
  /** Since `begin`. A substream, such as that of `Math.random`, counts as one. */
  draws = 0;

  begin(index: number): void {
    this.restart(index);
    this.draws = 0;
  }

  override uint32(): number {
    this.draws++;
    return super.uint32();
  }

  override substream(name: string): Random {
    this.draws++;
    return super.substream(name);
  }
}
