// Gives Tiled's XML the shape of its JSON, so that one reader serves both.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { InputError } from '../../../../../core/input/errors.ts';

type Json = Record<string, unknown>;

const LAYER_TYPES = new Map(
  Object.entries({ layer: 'tilelayer', objectgroup: 'objectgroup', imagelayer: 'imagelayer', group: 'group' }),
);

export function isXml(text: string): boolean {
  return /^\s*<(\?xml|!--|!DOCTYPE|(map|tileset|template)\b)/i.test(text);
}

export function xmlAsJson(text: string): Json {
  try {
    const root = parseXml(text).root!;
    return { ...convert(root), type: root.name };
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('the XML is nested too deeply');
    if (!(error instanceof XmlError)) throw error;
    const cause = /<\/(map|tileset|template)>\s*$/.test(text.slice(-100)) ? 'damaged' : 'cut short or damaged';
    const detail = error.message.replace(/ \(line \d.*/s, '');
    throw new InputError(`line ${error.line}, column ${error.column}: the XML is ${cause}: ${detail}`);
  }
}

function convert(element: XmlElement): Json {
  const json: Json = { ...element.attributes };
  const add = (key: string, item: Json) => {
    if (!Array.isArray(json[key])) json[key] = [];
    (json[key] as Json[]).push(item);
  };
  for (const child of childrenOf(element)) {
    const { name, attributes } = child;
    if (name === 'properties') json.properties = childrenOf(child).map(propertyOf);
    else if (name === 'data') Object.assign(json, attributes, dataOf(child, attributes.encoding));
    else if (name === 'polygon' || name === 'polyline') json[name] = pointsOf(attributes.points ?? '');
    else if (['ellipse', 'capsule', 'point', 'text'].includes(name)) json[name] = true;
    else if (name === 'image') Object.assign(json, { imagewidth: attributes.width, imageheight: attributes.height });
    else if (name === 'tileoffset') json.tileoffset = attributes;
    else if (element.name === 'template' || (element.name === 'tile' && name === 'objectgroup'))
      json[name] = convert(child);
    else if (LAYER_TYPES.has(name)) add('layers', { ...convert(child), type: LAYER_TYPES.get(name) });
    else if (name === 'tileset' || name === 'tile' || name === 'object') add(`${name}s`, convert(child));
  }
  return json;
}

function childrenOf({ children }: XmlElement): XmlElement[] {
  return children.filter((child) => child instanceof XmlElement);
}

/** The value of a class is its members. */
function propertyOf(element: XmlElement): Json {
  const members = childrenOf(element).flatMap(childrenOf).map(propertyOf);
  const nested = members.length > 0 ? Object.fromEntries(members.map(({ name, value }) => [name, value])) : undefined;
  return { ...element.attributes, value: nested ?? element.attributes.value ?? element.text };
}

function dataOf(element: XmlElement, encoding: string | undefined): Json {
  const children = childrenOf(element);
  const chunks = children.filter(({ name }) => name === 'chunk');
  if (chunks.length > 0)
    return { chunks: chunks.map((chunk) => ({ ...chunk.attributes, ...dataOf(chunk, encoding) })) };
  return { data: encoding ? element.text : children.map(({ attributes }) => Number(attributes.gid ?? 0)) };
}

function pointsOf(text: string): Json[] {
  const pairs = text.match(/\S+/g) ?? [];
  return pairs.map((pair) => ({ x: pair.split(',')[0], y: pair.split(',').slice(1).join() }));
}
