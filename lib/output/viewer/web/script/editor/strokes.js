// The pending strokes, and what they cost in keys.
import { LEVELS } from '../build.js';
import { byId, capitalized, countOf, grouped, make, updateChildren } from '../dom.js';
import { makeControl } from './controls.js';

/** @typedef {import('./connection.js').PendingLine} PendingLine */
/** @typedef {import('./connection.js').ProjectState} ProjectState */
/** @typedef {Record<'visit' | 'takeBack', (line: PendingLine) => void>} StrokeActions */

const LONGEST_LINE = 300;
// The errors whose line is one of the edits file.
const EDIT_FAULTS = ['bad-edit', 'edit-refused'];

/** @type {['issued' | 'retired' | 'dormant' | 'woken', string][]} With the class that colors each. */
const COSTS = [
  ['issued', 'new'],
  ['retired', 'retired'],
  ['dormant', 'reshaped'],
  ['woken', 'amended'],
];

/** @param {string[]} keys @param {string} className @param {string} sign @param {string} verb */
function costBadge(keys, className, sign, verb) {
  if (!keys.length) return [];
  const badge = make('span', className, `${sign}${grouped(keys.length)}`);
  const title = `${verb} ${countOf(keys.length, 'key')}: ${keys.slice(0, 20).join(', ')}`;
  return [Object.assign(badge, { title, role: 'img', ariaLabel: title })];
}

/** @param {PendingLine} line @param {boolean} isFaulty @param {StrokeActions} actions */
function makeStroke(line, isFaulty, { visit, takeBack }) {
  const words = line.words.slice(0, LONGEST_LINE);
  const cost = [
    ...costBadge(line.issued, 'new', '+', 'Issues'),
    ...costBadge(line.retired, 'retired', '−', 'Retires'),
  ];
  const stroke = makeControl(
    '',
    'stroke',
    () => visit(line),
    Object.assign(make('code', '', words), { title: words }),
    make('span', 'badges', ...cost),
    Object.assign(make('span', 'faint', line.did.join(' ')), { title: line.did.join('\n') }),
  );
  const cross = makeControl('', 'take-back', () => takeBack(line), '×');
  Object.assign(cross, { title: 'Take this stroke back', ariaLabel: `Take back ${words}` });
  return make('li', isFaulty ? 'retired' : '', stroke, cross);
}

/** @type {WeakMap<Element, string>} All that each row was made from. */
const STROKE_SOURCES = new WeakMap();

/**
 * Rows that read the same are kept. The focus stays at its position in the list, and a new stroke comes into view.
 * @param {HTMLElement} list @param {ProjectState} state @param {StrokeActions} actions
 */
export function showStrokes(list, { lines, diagnostics }, actions) {
  const faulty = new Set(
    diagnostics.filter(({ name }) => EDIT_FAULTS.includes(name)).map(({ line }) => line),
  );
  const buttons = () => [...list.querySelectorAll('button')];
  const focused = buttons().findIndex((button) => button === document.activeElement);
  const hasGrown = lines.length > list.children.length;
  const shown = new Map([...list.children].map((row) => [STROKE_SOURCES.get(row), row]));
  const rows = lines.map((line) => {
    const isFaulty = faulty.has(line.number);
    const source = JSON.stringify([line, isFaulty]);
    const row = shown.get(source) ?? makeStroke(line, isFaulty, actions);
    STROKE_SOURCES.set(row, source);
    return row;
  });
  updateChildren(list, rows);
  // In the frame, so that the sidebar is laid out once.
  if (hasGrown) requestAnimationFrame(() => rows.at(-1)?.scrollIntoView({ block: 'nearest' }));
  if (focused >= 0) (buttons()[focused] ?? buttons().at(-1) ?? byId('redo')).focus();
}

/** @param {ProjectState} state */
export function countStrokes({ lines, canApply, isDrafted }) {
  if (lines.length) return countOf(lines.length, 'stroke');
  return canApply || !isDrafted ? 'no strokes' : 'nothing to apply';
}

/**
 * By level, and whether the strokes account for all of it.
 * @param {ProjectState} state
 */
export function costLines({ cost, lines, isDrafted, canApply }) {
  if (!isDrafted || !canApply) return [];
  const rows = cost.flatMap((tally, level) => {
    const parts = COSTS.filter(([name]) => tally[name]).map(([name, className]) =>
      make('span', className, `${grouped(tally[name])} ${name === 'issued' ? 'new' : name}`),
    );
    return parts.length
      ? [make('dt', '', `${capitalized(LEVELS[level])} keys`), make('dd', '', ...parts)]
      : [];
  });
  const total = cost.reduce((sum, { issued, retired }) => sum + issued + retired, 0);
  const own = lines.reduce((sum, { issued, retired }) => sum + issued.length + retired.length, 0);
  const source = rows.length
    ? `${own ? 'Some of this' : 'This'} comes from the sources.`
    : 'The sources have changed, or the outputs are old.';
  return [
    rows.length ? make('dl', '', ...rows) : make('p', '', 'No key is issued or retired.'),
    ...(total > own || !lines.length ? [make('p', 'faint', source)] : []),
  ];
}
