// Decides what each thing of a layer is. What a thing says of itself counts for more than what its layer says.
import type { Role } from '../formats/format.ts';
import { type Label, type Labels, type Layer, labelled, type Thing } from './scene.ts';
import type { Shape } from './shapes.ts';
import { Words } from './words.ts';

export interface Verdict {
  /** `nothing` is for what its layer would have made a wall. */
  role: Role | 'nothing';
  /** Why. */
  label: Label;
  solids: Shape[];
}

interface Doubt {
  names: string[];
  shape: Shape;
}

/** Collision shapes need no name to block, but any name or property overrules them. */
export const TILE_SHAPES = labelled('tile shapes', 'collision');
const MARKS = ['player', 'spawns'] as const;

/** Gives undefined for a thing that no word speaks of. */
export function judgeOf(layer: Layer, words: Words): (thing: Thing) => Verdict | undefined {
  const usualWords = new Words();
  const isMark = ({ labels }: Thing) => (markIn(labels, words) ?? markIn(labels, usualWords)) !== undefined;
  const isCalledWall = ({ labels }: Thing) => isName(words.find('walls', labels));
  // A layer that holds marks beside objects called walls is one for everything, whatever its name: pickups lie there too.
  const holdsEverything = layer.things.some(isMark) && layer.things.some(isCalledWall);
  const layerMark = markIn(layer.labels, words);
  const isLayerSolid = words.find('walls', layer.labels)?.holds;
  const sortsItself = sortsItsValues(layer, words);

  return (thing) => {
    const mark = markIn(thing.labels, words) ?? (isCalledWall(thing) ? undefined : layerMark);
    if (mark) return mark;
    const ownName = thing.labels[0]?.find(isName);
    const isSpared = ownName !== undefined && (holdsEverything || sortsItself || isMark(thing));
    const wall = wallIn(thing, isSpared && isLayerSolid ? [] : layer.labels, words);
    if (wall || !isLayerSolid || thing.outline.form === 'point') return wall;
    const label = words.find('walls', thing.labels) ?? ownName;
    return label && { role: 'nothing', label, solids: [] };
  };
}

/** Once some values of an IntGrid are called walls, the others are ladders or water, whatever the layer is called. */
function sortsItsValues({ values = [] }: Layer, words: Words): boolean {
  return words.find('walls', values) !== undefined;
}

/** The shapes of a thing that do not block, though a name on them suggests it. */
export function doubtsOf(layer: Layer, words: Words): (thing: Thing, verdict?: Verdict) => Doubt[] {
  const layerLabels = sortsItsValues(layer, words) ? [] : layer.labels;
  return ({ labels, outline, parts }, verdict) => {
    if (outline.form === 'point' || verdict?.role === 'player' || verdict?.role === 'spawns') return [];
    const around = [...labels, ...layerLabels, parts.length > 0 ? TILE_SHAPES : []];
    return (parts.length > 0 ? parts : [{ labels: [], shape: outline }])
      .filter(({ shape }) => !verdict?.solids.includes(shape))
      .map((part) => ({ names: words.doubtful([part.labels, ...around]), shape: part.shape }))
      .filter(({ names }) => names.length > 0);
  };
}

function markIn(labels: Labels, words: Words): Verdict | undefined {
  for (const role of MARKS) {
    const label = words.find(role, labels);
    if (label?.holds) return { role, label, solids: [] };
  }
  return undefined;
}

function wallIn({ labels, outline, parts }: Thing, layerLabels: Labels, words: Words): Verdict | undefined {
  // A point among the shapes of a solid layer marks something else.
  const around = outline.form === 'point' ? [] : [...layerLabels, parts.length > 0 ? TILE_SHAPES : []];
  const solids = (parts.length > 0 ? parts : [{ labels: [], shape: outline }]).flatMap((part) => {
    const whole = words.find('walls', labels);
    const label = whole?.holds === false ? whole : words.find('walls', [part.labels, ...labels, ...around]);
    return label?.holds ? [{ label, shape: part.shape }] : [];
  });
  return solids[0] && { role: 'walls', label: solids[0].label, solids: solids.map(({ shape }) => shape) };
}

function isName(label: Label | undefined): boolean {
  return label !== undefined && label.by !== 'property';
}
