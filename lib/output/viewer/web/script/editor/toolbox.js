// The ways to a tool: the bar on the map, the buttons on the card, and the card of many places.
import { LEVELS } from '../build.js';
import { byId, capitalized, grouped, make, offerChoices } from '../dom.js';
import { makeControl, makeCross, makeIcon, withId, withShortcut } from './controls.js';
import { DRAWN_VERBS, VERBS } from './verbs.js';
import { titleOfAll } from './words.js';

/** @typedef {import('../build.js').Place} Place */
/** @typedef {import('./bench.js').Bench} Bench */

const MOST_NAMED = 12;

/** @type {Record<string, string>} */
const TOOL_ICONS = {
  select: 'M3.5 2v11l3.2-2.8 2 4.3 1.8-.8-2-4.2h4z',
  lasso:
    'M4.5 10.3C2.9 9.5 2 8.3 2 7c0-2.5 2.7-4.5 6-4.5s6 2 6 4.5-2.7 4.2-6 4.2c-1 0-2.5-.2-3.5-.9-1 1.2.9 2.2-.7 4',
  undo: 'M6 3 2.5 6.5 6 10M2.5 6.5H10a3.5 3.5 0 0 1 0 7H8',
  split: 'M7 3H2.5v10H5M11 3h2.5v10H9M9.5 1l-3 14',
  brush:
    'M14 2c-2 .5-5.5 4-7 6.2L8.3 9.5C10.3 7.8 13.4 4 14 2zM6 9.7c-2.5 0-1.7 3-4 3.8 3 1.2 5.5-.3 5-2.8z',
};

/** @param {HTMLElement} button @param {boolean} isPressed */
const showPressed = (button, isPressed) => button.setAttribute('aria-pressed', String(isPressed));

/** @param {Bench} bench */
function makeModes(bench) {
  const modes = [
    {
      name: 'select',
      key: 'V',
      help: 'Click to select, drag to pan',
      use: () => bench.select(false),
    },
    { name: 'lasso', key: 'O', help: 'Draw around places', use: () => bench.select(true) },
    ...DRAWN_VERBS.map((verb) => ({ ...verb, use: () => bench.open(verb) })),
  ];
  return modes.map(({ name, key, help, use }) => {
    const content = [make('span', '', capitalized(name))];
    const button = makeControl(
      `tool-${name}`,
      '',
      () => {
        bench.viewer.stage.canvas.focus();
        use();
      },
      ...content,
    );
    button.prepend(makeIcon(TOOL_ICONS[name]));
    button.ariaLabel = capitalized(name);
    bench.onRefresh(() => {
      const drawn = bench.tool?.pen && bench.verb?.name;
      showPressed(button, name === (drawn ?? (bench.hasLasso ? 'lasso' : 'select')));
    });
    return withShortcut(button, help, key);
  });
}

/** @param {Bench} bench @param {'add' | 'remove'} blend @param {string} sign @param {string} help */
function makeBlendToggle(bench, blend, sign, help) {
  const { selector } = bench;
  const toggle = () => {
    selector.blend = selector.blend === blend ? 'replace' : blend;
    bench.refresh();
  };
  const button = makeControl(`select-${blend}`, 'sign', toggle, sign);
  bench.onRefresh(() => showPressed(button, selector.blend === blend));
  return Object.assign(button, { title: help, ariaLabel: help });
}

/** @param {Bench} bench */
function makeToolBar(bench) {
  const { selector, viewer } = bench;
  const level = withId('select-level', make('select', ''));
  Object.assign(level, { ariaLabel: 'Level to select', title: 'The level to select (Q)' });
  level.addEventListener('change', () => selector.setLevel(level.selectedIndex));
  const bar = make(
    'div',
    'plate',
    ...makeModes(bench),
    make('hr', ''),
    level,
    makeBlendToggle(bench, 'add', '+', 'Add to the selection (or hold Shift)'),
    makeBlendToggle(bench, 'remove', '−', 'Take from the selection (or hold Alt)'),
    Object.assign(
      makeControl('tool-undo', 'sign', () => bench.draft.undo(), makeIcon(TOOL_ICONS.undo)),
      { ariaLabel: 'Undo' },
    ),
  );
  bench.onRefresh(() => {
    offerChoices(
      level,
      LEVELS.slice(0, viewer.after.places.length).map((name) => [name, `${name}s`]),
    );
    level.selectedIndex = selector.level;
    bar.inert = !bench.isOpen;
  });
  return Object.assign(bar, { id: 'tools', role: 'group', ariaLabel: 'Tools' });
}

/** @param {Bench} bench */
function makeVerbButtons(bench) {
  const buttons = VERBS.map((verb) => {
    const button = makeControl(
      `do-${verb.name}`,
      '',
      () => bench.open(verb),
      capitalized(verb.name),
    );
    return withShortcut(button, verb.help, verb.key);
  });
  bench.onRefresh(() => {
    const { places } = bench;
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
 * @param {Bench} bench @param {Place[]} places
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

/** @param {Bench} bench @param {Place[]} places */
function describeMany(bench, places) {
  const keys = places
    .slice(0, MOST_NAMED)
    .map(({ key }) => key)
    .join(' ');
  const rest = places.length > MOST_NAMED ? ` and ${grouped(places.length - MOST_NAMED)} more` : '';
  return [...kindFilters(bench, places), make('p', 'faint', make('code', '', keys), rest)];
}

/** @param {Bench} bench @param {HTMLElement} verbs */
function makeManyCard(bench, verbs) {
  const [title, size, details] = [make('h2', ''), make('p', 'faint'), make('div', 'details')];

  const close = makeCross('', 'Select nothing', () => {
    bench.selector.choose([]);
    bench.viewer.stage.canvas.focus();
  });
  const heading = make('div', 'card-head', title, size, close);
  const card = make('section', 'plate card', heading, details);
  title.ariaLive = 'polite';
  /** @type {Place[] | undefined} */
  let shown;
  bench.onRefresh(() => {
    const { places } = bench;
    card.hidden = places.length < 2 || Boolean(bench.tool) || !bench.isOpen;
    if (card.hidden) return;
    if (verbs.parentNode !== card) heading.after(verbs);
    if (shown === bench.viewer.marked) return;
    shown = bench.viewer.marked;
    title.textContent = titleOfAll(places);
    size.textContent = `${grouped(places.reduce((sum, { pixels }) => sum + pixels, 0))} px`;
    details.replaceChildren(...describeMany(bench, places));
  });
  return Object.assign(card, { id: 'many', ariaLabel: 'The selected places' });
}

/** @param {Bench} bench @param {import('../page.js').Page} page */
export function setUpToolbox(bench, page) {
  const verbs = makeVerbButtons(bench);
  byId('toolbar').append(make('span', 'break'), makeToolBar(bench));
  byId('tool').after(makeManyCard(bench, verbs));
  page.card.add(() => (bench.isOpen && bench.places.length === 1 ? [verbs] : []));
}
