// The first pass over a scene: what is taken for what, where the marks are, and how far it all reaches.

import { at, InputError, quote } from '../../../../core/input/errors.ts';
import type { Taken } from '../formats/format.ts';
import type { Point } from '../grid.ts';
import { doubtsOf, judgeOf, TILE_SHAPES, type Verdict } from './judge.ts';
import type { Labels, Layer, Scene, Thing } from './scene.ts';
import { type Box, boxOf, centreOf, emptyBox, stretch } from './shapes.ts';
import type { Words } from './words.ts';

const MOST_MARKS = 100_000;

interface Mark extends Point {
  title: string;
}

export class Survey {
  readonly marks = { player: [] as Mark[], spawns: [] as Mark[] };
  /** All the tiles and solid shapes. */
  readonly drawn: Box = emptyBox();
  readonly solidLayers = new Set<Layer>();
  readonly doubtful = new Set<string>();
  /** By what bears them. */
  readonly names = new Map<string, Set<string>>();
  readonly #taken = new Map<string, Taken>();

  constructor(scene: Scene, words: Words) {
    for (const layer of scene.layers) at(`layer ${quote(layer.name)}`, () => this.#add(layer, words));
  }

  get taken(): Taken[] {
    return [...this.#taken.values()];
  }

  #add(layer: Layer, words: Words): void {
    const judge = judgeOf(layer, words);
    const doubts = doubtsOf(layer, words);
    this.#noteNames(layer.labels);
    const prepare = (thing: Thing) => {
      const { labels, parts, outline } = thing;
      this.#noteNames([...labels, ...parts.flatMap((part) => [part.labels, TILE_SHAPES])]);
      const verdict = judge(thing);
      if (verdict?.role === 'walls') this.solidLayers.add(layer);
      for (const name of doubts(thing, verdict).flatMap(({ names }) => names)) this.doubtful.add(name);
      const boxes = [...(layer.tiles ? [outline] : []), ...(verdict?.solids ?? [])].map(boxOf);
      return { thing, boxes, taken: verdict && this.#takenFor(layer, thing, verdict) };
    };
    const before = { player: this.marks.player.length, spawns: this.marks.spawns.length };
    eachPlacement(layer, prepare, ({ thing, boxes, taken }, x, y) => {
      for (const { left, top, right, bottom } of boxes) stretch(this.drawn, x + left, y + top, x + right, y + bottom);
      if (!taken) return;
      taken.count++;
      if (taken.role === 'player' || taken.role === 'spawns') this.#mark(this.marks[taken.role], thing, x, y);
    });
    if (!layer.tiles) return;
    // Tiles come chunk by chunk, and the way that a layer was cut up must not change what a seed gives.
    for (const role of ['player', 'spawns'] as const) {
      const added = this.marks[role].splice(before[role]).sort((a, b) => a.y - b.y || a.x - b.x);
      this.marks[role] = this.marks[role].concat(added);
    }
  }

  #mark(marks: Mark[], { outline, title }: Thing, x: number, y: number): void {
    if (marks.length === MOST_MARKS) throw new InputError('it passes the limit of 100,000 spawns or players');
    const centre = centreOf(outline);
    marks.push({ x: x + centre.x, y: y + centre.y, title });
  }

  #takenFor(layer: Layer, { noun }: Thing, { role, label }: Verdict): Taken {
    const reason = {
      role,
      by: label.holds ? label.by : `false ${label.by}`,
      name: label.name,
      layer: layer.name,
      noun,
    };
    const key = JSON.stringify(reason);
    if (!this.#taken.has(key)) this.#taken.set(key, { ...reason, count: 0 });
    return this.#taken.get(key)!;
  }

  #noteNames(labels: Labels): void {
    for (const { by, name, holds, isVague } of labels.flat()) {
      if (holds && !isVague) this.names.set(by, (this.names.get(by) ?? new Set<string>()).add(name));
    }
  }
}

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
