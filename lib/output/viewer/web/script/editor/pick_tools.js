// The tools that ask for another place: join, move and link.
import { LEVELS } from '../build.js';
import { countOf, make, offerChoices } from '../dom.js';
import { rowCells, whereabouts } from '../wording.js';
import { makeChoices, makeControl, makeTextField, withId, withLabel } from './controls.js';
import { titleOfAll, wordFor, wordsFor } from './words.js';

/** @typedef {import('../build.js').Place} Place */
/** @typedef {import('../search.js').Reference} Reference */
/** @typedef {import('./editor.js').Editor} Editor */
/** @typedef {import('./editor.js').Tool} Tool */

const MOST_MATCHES = 5;
const MOST_FLAGS = 12;

/** @param {Place} place @param {string} text @param {boolean} [isBad] */
export const flagOn = ({ labelX: x, labelY: y }, text, isBad) => ({ x, y, text, isBad });

/**
 * A search among the places that a tool can use. Enter takes the first, and ↓ leads to the rest.
 * @param {Editor} editor @param {string} title
 * @param {(found: Reference[]) => Reference[]} fitting the likeliest first
 * @param {(reference: Reference) => void} take
 */
function makePlaceSearch({ viewer, index }, title, fitting, take) {
  const input = makeTextField('tool-find', '', 'name or key');
  const list = withId('tool-matches', make('div', ''));

  /** @param {Reference} reference */
  const makeMatch = (reference) => {
    const place = viewer.after.twinOf(reference);
    const where = place ? whereabouts(place) : 'dormant';
    const { key, level } = reference;
    const cells = rowCells(place?.title ?? key, LEVELS[level], make('code', '', key), ` ${where}`);
    return makeControl('', 'row', () => take(reference), ...cells);
  };
  /** @param {Reference} reference */
  const isThere = ({ level, key }) =>
    viewer.after.byKey[level].has(key) ||
    viewer.after.formers[level].get(key)?.status === 'dormant';
  input.addEventListener('input', () => {
    const text = input.value.trim();
    const found = fitting(index.find(text).filter(isThere));
    list.replaceChildren(...found.slice(0, MOST_MATCHES).map(makeMatch));
    if (text && !found.length) list.append(make('p', 'faint', 'No such place can be used here.'));
  });
  const box = make('div', '', withLabel(title, input), list);
  box.addEventListener('keydown', (event) => {
    const stops = [input, ...list.querySelectorAll('button')];
    const at = stops.findIndex((stop) => stop === event.target);
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') stops[at + 1]?.focus();
    else if (event.key === 'ArrowUp') stops[at - 1]?.focus();
    else if (event.key === 'Enter' && at === 0) stops[1]?.click();
    else return;
    event.preventDefault();
  });
  return box;
}

/** @param {Editor} editor @returns {Tool} */
export function joinTool(editor) {
  const { selector } = editor;
  const into = withId('tool-into', make('select', ''));
  const parties = () => {
    const { places } = editor;
    const keeper = places.find(({ key }) => key === into.value) ?? places[0];
    return { keeper, others: places.filter((place) => place !== keeper) };
  };
  return {
    fields: [withLabel('Keeps its key and name', into)],
    followsSelection: true,
    level: () => editor.places[0].level,
    pick({ x, y }) {
      const { places, viewer } = editor;
      const place = viewer.after.placeAt(x, y, places[0].level);
      // Taking out the last one would close the tool.
      if (place && (places.length > 1 || place !== places[0])) selector.choose([place], 'toggle');
    },
    describe() {
      offerChoices(
        into,
        editor.places.map(({ key, name }) => [key, name ? `${name} · ${key}` : key]),
      );
      const { keeper, others } = parties();
      return {
        title: `Join into ${keeper.title}`,
        hint: others.length
          ? `${others.length > 1 ? countOf(others.length, 'key') : others[0].key} will retire. Pick more, or one again to spare it.`
          : `Pick the ${LEVELS[keeper.level]}s that it is to take in.`,
        action: 'Join',
        isReady: others.length > 0,
        flags: [
          ...(others.length > MOST_FLAGS
            ? []
            : others.map((place) => flagOn(place, 'retires', true))),
          flagOn(keeper, 'keeps its key'),
        ],
      };
    },
    submit() {
      const { keeper, others } = parties();
      return editor.send(['join', ...wordsFor([...others, keeper])]);
    },
  };
}

/** @param {Editor} editor @returns {Tool} */
export function moveTool(editor) {
  const { viewer } = editor;
  const own = editor.places[0].level;
  const select = withId('tool-level', make('select', ''));
  const level = () => LEVELS.indexOf(select.value);
  /** @param {Reference} parent */
  const moveTo = (parent) =>
    editor.send(['move', ...wordsFor(editor.places), wordFor(viewer.after, parent)]);
  /** @param {Reference[]} found */
  const parentsIn = (found) => {
    const parents = found.filter((each) => each.level > own);
    // A province often has the name of its area, and the form has asked for one of them.
    const asked = parents.find((each) => each.level === level() && each.key === parents[0].key);
    return asked ? [asked, ...parents.filter((each) => each !== asked)] : parents;
  };
  const above = LEVELS.slice(own + 1, viewer.after.levels.length);
  offerChoices(
    select,
    above.map((name) => [name, name]),
  );
  return {
    fields: [
      makePlaceSearch(editor, 'Find the parent', parentsIn, moveTo),
      withLabel('A pick on the map means its', select),
    ],
    level,
    pick({ x, y }) {
      const parent = viewer.after.placeAt(x, y, level());
      if (parent) moveTo(parent);
    },
    describe: () => ({
      title: `Move ${titleOfAll(editor.places)}`,
      hint: `Pick the new ${select.value} on the map, or find it. No outline changes.`,
    }),
  };
}

const LINK_HELPS = {
  strait: 'Land to land, or water to water',
  bridge: 'Land to land, also over a river',
  canal: 'Between any two of land, sea and lake',
  river: 'A river on their border',
  closed: 'No way between them',
  auto: 'Whatever the map gives',
};

/** @param {Place} from @param {Place} to */
function linkNow(from, to) {
  const type = from.build.linkBetween(from, to) ?? (from.acrossStraits.includes(to) && 'strait');
  if (type) return `Their link is now: ${type}.`;
  return from.touches(to) ? 'They share a border.' : 'They have no link now.';
}

/** @param {Editor} editor @returns {Tool} */
export function linkTool(editor) {
  const { viewer, selector } = editor;
  const { row, buttons } = makeChoices('Type of link', LINK_HELPS, async (type) => {
    const isDone = await editor.send(['link', ...wordsFor(editor.places), type]);
    if (isDone && !viewer.hasLinks) viewer.toggleLinks();
  });
  /** @param {Place | undefined} other */
  const linkTo = (other) => {
    if (!other || other === editor.places[0]) return;
    selector.choose([editor.places[0], other]);
    search.hidden = true;
    row.hidden = false;
    buttons[0].focus();
  };
  const search = makePlaceSearch(
    editor,
    'Find the other end',
    (found) => found.filter(({ level }) => level === 0),
    (found) => linkTo(viewer.after.twinOf(found)),
  );
  return {
    fields: [search, row],
    focus: editor.places[1] && buttons[0],
    followsSelection: true,
    level: () => 0,
    pick: ({ x, y }) => linkTo(viewer.after.placeAt(x, y)),
    describe() {
      const [from, to] = editor.places;
      search.hidden = Boolean(to);
      row.hidden = !to;
      if (!to)
        return { title: `Link ${from.title}`, hint: 'Pick the other end on the map, or find it.' };
      const points = [from, to].map(({ labelX, labelY }) => ({
        x: viewer.stage.camera.nearest(labelX, from.labelX) + 0.5,
        y: labelY + 0.5,
      }));
      return {
        title: `Link ${from.title} and ${to.title}`,
        hint: `${linkNow(from, to)} Make it:`,
        sketch: { shape: 'way', width: 0, points },
      };
    },
  };
}
