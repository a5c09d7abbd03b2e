// The ways to a tool: the bar on the map, the buttons on the card, and the card of many places.
import { LEVELS } from '../build.js';
import { byId, capitalized, grouped, make, offerChoices } from '../dom.js';
import { makeControl, makeCross, makeIcon, withId, withShortcut } from './controls.js';
import { DRAWN_VERBS, VERBS } from './verbs.js';
import { titleOfAll } from './words.js';

/** @typedef {import('../build.js').Place} Place */
/** @typedef {import('./editor.js').Editor} Editor */

const MOST_NAMED = 12;

/** @type {Record<string, string>} */
const TOOL_ICONS = {
  select: 'M3.5 2v11l3.2-2.8 2 4.3 1.8-.8-2-4.2h4z',
  lasso:
    'M4.5 10.3C2.9 9.5 2 8.3 2 7c0-2.5 2.7-4.5 6-4.5s6 2 6 4.5-2.7 4.2-6 4.2c-1 0-2.5-.2-3.5-.9-1 1.2.9 2.2-.7 4',
  add: 'M2 5V2h3M8 2h3v3M2 8v3h3M11.5 8v7M8 11.5h7',
  remove: 'M2 5V2h3M8 2h3v3M2 8v3h3M8 11.5h7',
  undo: 'M6 3 2.5 6.5 6 10M2.5 6.5H10a3.5 3.5 0 0 1 0 7H8',
  split: 'M7 3H2.5v10H5M11 3h2.5v10H9M9.5 1l-3 14',
  brush:
    'M14 2c-2 .5-5.5 4-7 6.2L8.3 9.5C10.3 7.8 13.4 4 14 2zM6 9.7c-2.5 0-1.7 3-4 3.8 3 1.2 5.5-.3 5-2.8z',
};

/** @param {HTMLElement} button @param {boolean} isPressed */
const showPressed = (button, isPressed) => button.setAttribute('aria-pressed', String(isPressed));

/** @param {Editor} editor */
function makeModes(editor) {
  const modes = [
    {
      name: 'select',
      key: 'V',
      help: 'Click to select, drag to pan',
      use: () => editor.select(false),
    },
    { name: 'lasso', key: 'O', help: 'Draw around places', use: () => editor.select(true) },
    ...DRAWN_VERBS.map((verb) => ({ ...verb, use: () => editor.open(verb) })),
  ];
  return modes.map(({ name, key, help, use }) => {
    const content = [make('span', '', capitalized(name))];
    const button = makeControl(
      `tool-${name}`,
      '',
      () => {
        editor.viewer.stage.canvas.focus();
        use();
      },
      ...content,
    );
    button.prepend(makeIcon(TOOL_ICONS[name]));
    button.ariaLabel = capitalized(name);
    editor.onRefresh(() => {
      const drawn = editor.tool?.pen && editor.verb?.name;
      showPressed(button, name === (drawn ?? (editor.hasLasso ? 'lasso' : 'select')));
    });
    return withShortcut(button, help, key);
  });
}

/** @param {Editor} editor @param {'add' | 'remove'} blend @param {string} help */
function makeBlendToggle(editor, blend, help) {
  const { selector } = editor;
  const toggle = () => {
    selector.blend = selector.blend === blend ? 'replace' : blend;
    editor.refresh();
  };
  const button = makeControl(`select-${blend}`, 'sign', toggle, makeIcon(TOOL_ICONS[blend]));
  editor.onRefresh(() => showPressed(button, selector.blend === blend));
  return Object.assign(button, { title: help, ariaLabel: help });
}

/** @param {Editor} editor */
function makeToolBar(editor) {
  const { selector, viewer } = editor;
  const level = withId('select-level', make('select', ''));
  Object.assign(level, { ariaLabel: 'Level to select', title: 'The level to select (Q)' });
  level.addEventListener('change', () => selector.setLevel(level.selectedIndex));
  const bar = make(
    'div',
    'plate',
    ...makeModes(editor),
    make('hr', ''),
    level,
    makeBlendToggle(editor, 'add', 'Add to the selection (or hold Shift)'),
    makeBlendToggle(editor, 'remove', 'Take from the selection (or hold Alt)'),
    Object.assign(
      makeControl('tool-undo', 'sign', () => editor.draft.undo(), makeIcon(TOOL_ICONS.undo)),
      { ariaLabel: 'Undo' },
    ),
  );
  editor.onRefresh(() => {
    offerChoices(
      level,
      LEVELS.slice(0, viewer.after.levels.length).map((name) => [name, `${name}s`]),
    );
    level.selectedIndex = selector.level;
    bar.inert = !editor.isEditable;
  });
  return Object.assign(bar, { id: 'tools', role: 'group', ariaLabel: 'Tools' });
}

/** @param {Editor} editor */
function makeVerbButtons(editor) {
  const buttons = VERBS.map((verb) => {
    const button = makeControl(
      `do-${verb.name}`,
      '',
      () => editor.open(verb),
      capitalized(verb.name),
    );
    return withShortcut(button, verb.help, verb.key);
  });
  editor.onRefresh(() => {
    const { places } = editor;
    const isLone = places.length === 1 && places[0].level === 0;
    VERBS.forEach((verb, i) => {
      // One that lacks something can still be pressed, and then says what.
      buttons[i].ariaDisabled = String(Boolean(verb.lack(places)));
      buttons[i].disabled = DRAWN_VERBS.includes(verb) && !isLone;
    });
  });
  return Object.assign(make('div', '', ...buttons), {
    id: 'verbs',
    role: 'group',
    ariaLabel: 'Edit',
  });
}

/**
 * A lasso catches water along with the ground, so each kind can be kept alone.
 * @param {Editor} editor @param {Place[]} places
 */
function kindFilters({ selector, viewer }, places) {
  const kinds = [...new Set(places.map(({ kind }) => kind))];
  if (kinds.length < 2) return [];
  const buttons = kinds.map((kind) => {
    const alike = places.filter((place) => place.kind === kind);
    const keep = () => {
      selector.choose(alike);
      viewer.stage.canvas.focus();
    };
    return makeControl('', 'link', keep, `${kind} (${grouped(alike.length)})`);
  });
  return [make('h3', '', 'Keep only'), make('div', 'links', ...buttons)];
}

/** @param {Editor} editor @param {Place[]} places */
function describeMany(editor, places) {
  const keys = places
    .slice(0, MOST_NAMED)
    .map(({ key }) => key)
    .join(' ');
  const rest = places.length > MOST_NAMED ? ` and ${grouped(places.length - MOST_NAMED)} more` : '';
  return [...kindFilters(editor, places), make('p', 'faint', make('code', '', keys), rest)];
}

/** @param {Editor} editor @param {HTMLElement} verbs */
function makeManyCard(editor, verbs) {
  const [title, size, details] = [make('h2', ''), make('p', 'faint'), make('div', 'details')];
  const close = makeCross('', 'Select nothing', () => {
    editor.selector.choose([]);
    editor.viewer.stage.canvas.focus();
  });
  const heading = make('div', 'card-head', title, size, close);
  const card = make('section', 'plate card', heading, details);
  title.ariaLive = 'polite';
  /** @type {Place[] | undefined} */
  let shown;
  editor.onRefresh(() => {
    const { places } = editor;
    card.hidden = places.length < 2 || Boolean(editor.tool) || !editor.isEditable;
    if (card.hidden) return;
    if (verbs.parentNode !== card) heading.after(verbs);
    if (shown === editor.viewer.marked) return;
    shown = editor.viewer.marked;
    title.textContent = titleOfAll(places);
    size.textContent = `${grouped(places.reduce((sum, { pixels }) => sum + pixels, 0))} px`;
    details.replaceChildren(...describeMany(editor, places));
  });
  return Object.assign(card, { id: 'many', ariaLabel: 'The selected places' });
}

/** @param {Editor} editor @param {import('../page.js').Page} page */
export function setUpToolbox(editor, page) {
  const verbs = makeVerbButtons(editor);
  byId('toolbar').append(make('span', 'break'), makeToolBar(editor));
  byId('tool').after(makeManyCard(editor, verbs));
  page.card.addActions(() => (editor.isEditable && editor.places.length === 1 ? [verbs] : []));
}
