/** What the searches of a scenario cost. */
export class SearchLedger {
  searches = 0;
  cappedSearches = 0;
  /** Nodes expanded, in all. */
  iterations = 0;
  /** The most nodes expanded by one search. */
  peakIterations = 0;
  /** The most nodes expanded by all the searches of one tick. */
  peakTickIterations = 0;
  #tickIterations = 0;

  beginTick(): void {
    this.#tickIterations = 0;
  }

  record(iterations: number, wasCapped: boolean): void {
    this.searches++;
    if (wasCapped) this.cappedSearches++;
    this.iterations += iterations;
    this.#tickIterations += iterations;
    this.peakIterations = Math.max(this.peakIterations, iterations);
    this.peakTickIterations = Math.max(this.peakTickIterations, this.#tickIterations);
  }
}
