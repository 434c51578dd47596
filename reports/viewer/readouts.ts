// The numbers and words of a film: gauges for the current frame, and a log of all its moves.
import type { Frame } from '../../sim/core/model/presentation.ts';
import { formatCount, formatFixed } from '../../sim/core/text/numbers.ts';
import type { Painter } from './painter.ts';
import { rankNames, valueIn, valueText } from './values.ts';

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

/** Fills the player's lists, and returns what shows a frame in them. */
export function buildReadouts(
  root: HTMLElement,
  frames: Frame[],
  painter: Painter | undefined,
): (index: number) => void {
  const ranked = rankNames(frames);
  const names = ranked.slice(0, MOST_VALUES);
  const inOrder = [...new Set(frames.flatMap(({ values }) => Object.keys(values)))].filter((it) => names.includes(it));
  const gauges = inOrder.map((name) => buildGauge(root, frames, name, painter));
  if (ranked.length > names.length) {
    const rest = `${formatCount(ranked.length - names.length, 'more value')} not shown`;
    root.querySelector('.gauges')!.append(make('li', { className: 'quiet' }, rest));
  }
  // The gauges show the others.
  const isChanging = (name: string) => frames.some((frame) => valueIn(frame, name) !== valueIn(frames[0], name));
  const log = root.querySelector<HTMLElement>('.log')!;
  const rows = frames.some(({ move }) => move) ? buildLog(log, frames, names.filter(isChanging)) : [];
  let current: HTMLElement | undefined;
  let fittedPx = 0;
  return (index) => {
    for (const show of gauges) show(index);
    if (root.clientWidth !== fittedPx) {
      fittedPx = root.clientWidth;
      log.classList.remove('narrow');
      log.classList.toggle('narrow', log.scrollWidth > log.clientWidth);
    }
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

function buildGauge(
  root: HTMLElement,
  frames: Frame[],
  name: string,
  painter: Painter | undefined,
): (index: number) => void {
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
  return (index) => {
    // A legend counts things, and a frame may leave out a count of none.
    setText(text, meaning && valueIn(frames[index], name) === null ? '0' : valueText(frames, index, name));
    if (meter) (meter as HTMLMeterElement).value = Number(valueIn(frames[index], name)) || 0;
  };
}

function buildLog(log: HTMLElement, frames: Frame[], names: string[]): HTMLElement[] {
  const rows = frames.map((frame, index) => {
    const cells = names.map((name) => {
      const isSame = index > 0 && valueIn(frame, name) === valueIn(frames[index - 1], name);
      return make(
        'td',
        { className: `right ${isSame ? 'quiet' : 'strong'}`, title: name },
        valueText(frames, index, name),
      );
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
