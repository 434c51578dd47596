import { selectNames } from '../sim/core/input/matches-filter.ts';
import { inOrder } from '../sim/host/in-order.ts';
import type { PropsDocument } from './document.ts';
import { gameSettings, type PropsOptions, type Settings } from './options.ts';
import type { Pool } from './runner/property-pool.ts';
import { Search } from './runner/search.ts';
import type { Listing } from './runner/task.ts';

const LONGEST_SLICE_SECONDS = 0.25;
const LEAST_SLICES = 4;

export interface Checked extends Pick<PropsDocument, 'properties' | 'game' | 'states' | 'runs' | 'seconds'> {
  /** Why counterexamples could not be stored. */
  unstored: string[];
}

/** Checks the properties or the game that a pool holds. The time budget counts from `startMs`. */
export async function checkListed(
  pool: Pool,
  listing: Listing,
  settings: Settings & { startMs: number },
  options: PropsOptions,
): Promise<Checked> {
  if ('game' in listing) {
    const { GameSearch } = await import('./game/search-game.ts');
    const { runs, seconds } = gameSettings(settings, options);
    const search = new GameSearch(pool, listing.game, { ...settings, runs, seconds }, options);
    return { runs, seconds, ...(await search.run(settings.startMs)), unstored: search.unstored };
  }
  const searches = selectNames('property', listing.names, settings.filter).map(
    (name) => new Search(name, settings, listing.examples),
  );
  await runSearches(searches, pool, settings, options);
  return {
    properties: searches.map((search) => search.result()),
    unstored: searches.flatMap((search) => search.unstored ?? []),
  };
}

/**
 * Keeps every worker busy until the searches are done or the time is up. Each turn goes to the search that has had the
 * least time, and every search gets one turn however short the budget.
 */
async function runSearches(
  searches: Search[],
  pool: Pool,
  { runs, seconds, workers, startMs }: Settings & { startMs: number },
  { onProgress, onFailure, onNotice, signal }: PropsOptions,
): Promise<void> {
  const sliceSeconds =
    seconds && Math.min((seconds * Math.min(workers / searches.length, 1)) / LEAST_SLICES, LONGEST_SLICE_SECONDS);
  const spentShare = () => (performance.now() - startMs) / 1000 / (seconds ?? Infinity);

  async function takeTurn(search: Search): Promise<void> {
    await search.takeTurn(pool, sliceSeconds);
    if (search.hasFailed) {
      await search.save();
      if (search.unstored !== undefined) onNotice?.(`warning: ${search.unstored}. The run goes on.`);
      onFailure?.(search.result());
    }
    const done = searches.reduce((sum, other) => sum + other.runs, 0);
    const total = Math.min((runs ?? Infinity) * searches.length, Math.round(done / Math.min(spentShare(), 1)));
    if (done > 0) onProgress?.({ done, total });
  }

  // An interruption leaves the turns under way to end, with what they have found.
  const next = () => (signal?.aborted ? undefined : neediest(searches, spentShare() < 1));
  for await (const _ of inOrder({ next, run: takeTurn, window: () => workers, mostAhead: () => Infinity }));
  for (const search of searches) {
    search.failLate(pool.late?.get(search.name));
    if (signal?.aborted) search.interrupt();
  }
}

function neediest(searches: Search[], hasTime: boolean): Search | undefined {
  let best: Search | undefined;
  for (const search of searches) {
    if (!search.wantsTurn || !(hasTime || search.turnsBegun === 0)) continue;
    if (!best || (search.turnsUnderWay - best.turnsUnderWay || search.seconds - best.seconds) < 0) best = search;
  }
  return best;
}
