// The tools that need only a few words: rename, rekey, group, kind and data.
import { LEVELS } from '../build.js';
import { countOf, make, offerChoices } from '../dom.js';
import { makeChoices, makeControl, makeTextField, withId, withLabel } from './controls.js';
import { coloringOf } from '../palette.js';
import { placesAtLevel } from './selector.js';
import { optionFrom, titleOfAll, wordsFor } from './words.js';

/** @typedef {import('./editor.js').Editor} Editor */
/** @typedef {import('./editor.js').Tool} Tool */

const MOST_SUGGESTIONS = 200;

/** @param {Editor} editor @returns {Tool} */
export function renameTool(editor) {
  const name = Object.assign(makeTextField('tool-name', editor.places[0].name), { required: true });
  return {
    fields: [withLabel('Name', name)],
    focus: name,
    describe: () => ({
      title: `Rename ${titleOfAll(editor.places)}`,
      hint: `Its key stays ${editor.places[0].key}.`,
      action: 'Rename',
    }),
    submit: () => editor.send(['rename', ...wordsFor(editor.places), name.value.trim()]),
  };
}

/** @param {Editor} editor @returns {Tool} */
export function rekeyTool(editor) {
  const key = Object.assign(makeTextField('tool-key', editor.places[0].key), { required: true });
  return {
    fields: [withLabel('New key', key)],
    focus: key,
    describe: () => ({
      title: `Rekey ${titleOfAll(editor.places)}`,
      hint: `${editor.places[0].key} retires, and the new key is its heir. The id and the color stay.`,
      action: 'Rekey',
    }),
    submit: () => editor.send(['rekey', ...wordsFor(editor.places), key.value.trim()]),
  };
}

/** @param {Editor} editor @returns {Tool} */
export function groupTool(editor) {
  const level = LEVELS[editor.places[0].level + 1];
  const name = Object.assign(makeTextField('tool-name'), { required: true });
  const key = makeTextField('tool-key', '', 'made from the name');
  return {
    fields: [withLabel('Name', name), withLabel('Key', key)],
    focus: name,
    describe: () => ({
      title: `Group ${titleOfAll(editor.places)}`,
      hint: `Makes a new ${level}. No outline changes.`,
      action: `Make the ${level}`,
    }),
    async submit() {
      const members = wordsFor(editor.places);
      if (
        await editor.send([
          'group',
          level,
          name.value.trim(),
          ...members,
          ...optionFrom('key', key),
        ])
      )
        editor.selector.choose(editor.places[0]?.ancestors.slice(0, 1) ?? []);
    },
  };
}

/** @param {Editor} editor @returns {Tool} */
export function kindTool(editor) {
  const { row, buttons } = makeChoices(
    'Kind',
    {
      land: 'Ground that can be entered',
      impassable: 'Ground that cannot be entered',
      sea: 'Water that has ports',
      lake: 'Inland water',
    },
    (kind) => editor.send(['kind', ...wordsFor(editor.places), kind]),
  );
  const locations = () => editor.places.flatMap((place) => placesAtLevel(place, 0));
  const kindsNow = () => new Set(locations().map(({ kind }) => kind));
  const offer = () => {
    const kinds = kindsNow();
    // They come in pairs, and each turns only into the other.
    buttons.forEach((button, i) => (button.hidden = !kinds.has(buttons[i ^ 1].value)));
  };
  offer();
  return {
    fields: [row],
    focus: buttons.find((button) => !button.hidden),
    describe() {
      offer();
      return {
        title: `Kind of ${titleOfAll(editor.places)}`,
        hint: `Now ${new Intl.ListFormat('en').format(kindsNow())}. Only the sources move a coast. Turn into:`,
      };
    },
  };
}

/**
 * The columns of a level, and of those below it.
 * @param {import('../build.js').Place} place
 */
export const columnsWithin = ({ build, level: top }) =>
  build.columns
    .slice(0, top + 1)
    .flatMap((columns, level) => columns.map((column) => ({ column, level })))
    .sort((a, b) => b.level - a.level);

/**
 * What a column holds already, so that a word is not spelled in two ways.
 * @param {import('../build.js').Column} column @param {import('../place.js').PlaceTable} places
 */
function suggestionsFor(column, { keys }) {
  if (column.type === 'boolean') return ['true', 'false'];
  if (column.type !== 'text') return [];
  const values = new Set(keys.flatMap((_, index) => column.valueOf({ index }) ?? []));
  return [...values].slice(0, MOST_SUGGESTIONS).sort();
}

/** @param {Editor} editor @returns {Tool} */
export function dataTool(editor) {
  const select = withId('tool-column', make('select', ''));
  const value = Object.assign(makeTextField('tool-value'), { required: true });
  const known = withId('tool-values', make('datalist', ''));
  const offered = () => columnsWithin(editor.places[0]);
  const target = () => {
    const { column, level } = offered()[select.selectedIndex] ?? offered()[0];
    return { column, level, places: editor.places.flatMap((place) => placesAtLevel(place, level)) };
  };
  const fill = () => {
    const { column, level, places } = target();
    const values = new Set(places.map((place) => column.valueOf(place) ?? ''));
    value.value = values.size === 1 ? [...values][0] : '';
    value.placeholder = values.size === 1 ? 'none yet' : `now ${countOf(values.size, 'value')}`;
    const suggestions = suggestionsFor(column, editor.viewer.after.byKey[level]);
    known.replaceChildren(...suggestions.map((text) => new Option(text)));
    editor.settings.column = column.name;
  };
  /** @param {string} text */
  const set = async (text) => {
    const {
      column: { name },
      level,
      places,
    } = target();
    if (await editor.send(['set', name, text, ...wordsFor(places)]))
      editor.viewer.colorBy(coloringOf({ level, name }));
  };
  offerChoices(
    select,
    offered().map(({ column: { name, type }, level }) => [
      name,
      `${name} (${type}${level === editor.places[0].level ? '' : `, by ${LEVELS[level]}`})`,
    ]),
  );
  select.selectedIndex = Math.max(
    offered().findIndex(({ column }) => column.name === editor.settings.column),
    0,
  );
  select.addEventListener('change', fill);
  value.setAttribute('list', known.id);
  fill();
  return {
    fields: [withLabel('Column', select), withLabel('Value', value, known)],
    buttons: [makeControl('tool-clear', 'plain', () => set(''), 'Clear')],
    focus: value,
    describe() {
      const { level, places } = target();
      return {
        title: `Data of ${titleOfAll(editor.places)}`,
        hint:
          places.length > 1
            ? `Each of ${countOf(places.length, LEVELS[level])} gets this value.`
            : '',
        action: 'Set',
      };
    },
    submit: () => set(value.value.trim()),
  };
}
