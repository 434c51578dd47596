import type { Layer, Thing } from './scene.ts';

/**
 * Calls `visit` wherever a thing of the layer stands, with the pixel that its shapes start from. `prepare` runs once for
 * each object and each kind of tile, and a thing for which it gives undefined is passed over.
 */
export function eachPlacement<Prepared>(
  { things, tiles }: Layer,
  prepare: (thing: Thing) => Prepared | undefined,
  visit: (prepared: Prepared, x: number, y: number) => void,
): void {
  for (const thing of things) {
    const prepared = prepare(thing);
    if (prepared !== undefined) visit(prepared, 0, 0);
  }
  if (!tiles) return;
  const { origin, tileWidth, tileHeight } = tiles;
  const byId = new Map<number, Prepared | undefined>();
  for (const { x, y, width, ids } of tiles.blocks()) {
    for (let index = 0; index < ids.length; index++) {
      const id = ids[index]!;
      if (id === 0) continue;
      if (!byId.has(id)) byId.set(id, prepare(tiles.thingOf(id)));
      const prepared = byId.get(id);
      if (prepared === undefined) continue;
      const row = Math.floor(index / width);
      visit(prepared, origin.x + (x + index - row * width) * tileWidth, origin.y + (y + row) * tileHeight);
    }
  }
}
