// The numbers and words of a film: gauges for the current frame, and a log of all its moves.
import type { Frame } from '../../sim/core/model/presentation.ts';
import { formatFixed, formatNumber } from '../../sim/core/text/numbers.ts';
import type { Painter } from './painter.ts';

const MOST_VALUES = 24;

function make(tag: string, properties: object = {}, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Replacing the text of a button between the press and the release would lose the click. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

function textOf({ values }: Frame, name: string): string {
  const value = Object.hasOwn(values, name) ? values[name] : null;
  return typeof value === 'number' ? formatNumber(value) : String(value ?? '–');
}

/** Fills the player's lists, and returns what shows a frame in them. */
export function buildReadouts(
  root: HTMLElement,
  frames: Frame[],
  painter: Painter | undefined,
): (index: number) => void {
  const names = [...new Set(frames.flatMap(({ values }) => Object.keys(values)))].slice(0, MOST_VALUES);
  const gauges = names.map((name) => buildGauge(root, name, painter));
  const log = root.querySelector<HTMLElement>('.log')!;
  const rows = frames.some(({ move }) => move) ? buildLog(log, frames, names) : [];
  let current: HTMLElement | undefined;
  return (index) => {
    for (const show of gauges) show(frames[index]!);
    if (rows[index] === current) return;
    current?.removeAttribute('aria-current');
    current = rows[index]!;
    current.ariaCurrent = 'step';
    const isInView =
      current.offsetTop - current.offsetHeight >= log.scrollTop &&
      current.offsetTop + current.offsetHeight <= log.scrollTop + log.clientHeight;
    if (!isInView) log.scrollTop = current.offsetTop - log.clientHeight / 2;
  };
}

function buildGauge(root: HTMLElement, name: string, painter: Painter | undefined): (frame: Frame) => void {
  const [meaning, max] = [painter?.legend, painter?.meters].map((record) =>
    new Map(Object.entries(record ?? {})).get(name),
  );
  const text = make('b');
  text.dataset.show = name;
  const meter =
    typeof max === 'number' && make('meter', { max, low: 0.3 * max, high: 0.6 * max, optimum: max, ariaLabel: name });
  if (typeof meaning === 'string') {
    const dot = make('i', { className: 'dot', style: `color:var(--${name})` });
    root.querySelector('.legend')!.append(make('li', {}, dot, text, ` ${meaning}`));
  } else {
    root.querySelector('.gauges')!.append(make('li', {}, `${name} `, ...(meter ? [meter, ' '] : []), text));
  }
  return (frame) => {
    setText(text, textOf(frame, name));
    if (meter) (meter as HTMLMeterElement).value = Number(frame.values[name]) || 0;
  };
}

function buildLog(log: HTMLElement, frames: Frame[], names: string[]): HTMLElement[] {
  const rows = frames.map((frame, index) => {
    const cells = names.map((name) => {
      const isSame = index > 0 && textOf(frame, name) === textOf(frames[index - 1]!, name);
      return make('td', { className: `right ${isSame ? 'quiet' : 'strong'}` }, textOf(frame, name));
    });
    const move = make(
      'td',
      { className: frame.trouble ? 'bad' : '' },
      [frame.step === 0 ? 'start' : frame.move, frame.trouble].filter(Boolean).join(' ✗ '),
    );
    return make('tr', {}, make('td', { className: 'right' }, formatFixed(frame.step)), move, ...cells);
  });
  const head = ['step', 'move', ...names].map((title, index) =>
    make('th', { className: index === 1 ? '' : 'right' }, title),
  );
  log.append(make('table', {}, make('thead', {}, make('tr', {}, ...head)), make('tbody', {}, ...rows)));
  return rows;
}
