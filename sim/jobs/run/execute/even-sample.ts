const MOST_KEPT = 400;

/** Keeps a bounded, evenly spaced sample of a stream of unknown length. */
export class EvenSample<Item> {
  items: Item[] = [];
  #seen = 0;
  #stride = 1;

  add(item: Item): void {
    if (this.#seen++ % this.#stride !== 0) return;
    if (this.items.push(item) < MOST_KEPT) return;
    this.items = this.items.filter((_, index) => index % 2 === 0);
    this.#stride *= 2;
  }
}
