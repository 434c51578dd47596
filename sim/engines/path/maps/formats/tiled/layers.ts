import { at, InputError, quote } from '../../../../../core/input/errors.ts';
import type { Point } from '../../grid.ts';
import { type Labels, labelled } from '../../scene/scene.ts';
import type { Fields } from '../fields.ts';
import { labelsOf } from './parts.ts';

const MOST_NESTED_GROUPS = 100;

/** A layer with what it takes from the groups around it. */
export interface Leaf {
  layer: Fields;
  labels: Labels;
  offset: Point;
}

export function leavesOf(parent: Fields, around: Labels = [], from: Point = { x: 0, y: 0 }): Leaf[] {
  if (around.length > MOST_NESTED_GROUPS) throw new InputError(`groups pass the limit of ${MOST_NESTED_GROUPS} deep`);
  return parent.list('layers').flatMap((layer) => {
    const [name, type] = [layer.text('name'), layer.text('type')];
    const leaf = at(`layer ${quote(name)}`, (): Leaf => {
      if (!['tilelayer', 'objectgroup', 'imagelayer', 'group'].includes(type))
        throw new InputError(`its type, ${quote(type)}, is not one of Tiled's`);
      const own = [...labelled(type === 'group' ? 'group' : 'layer', name), ...labelsOf(layer, layer.text('class'))];
      const offset = { x: from.x + layer.number('offsetx', 0), y: from.y + layer.number('offsety', 0) };
      return { layer, labels: [own, ...around], offset };
    });
    if (type === 'group') return leavesOf(layer, leaf.labels, leaf.offset);
    return type === 'imagelayer' ? [] : [leaf];
  });
}
