// The shortcuts, and the help that lists them.
import { LEVELS } from './build.js';
import { byId, make, makeFacts, typedById } from './dom.js';
import { openDrawer } from './small_screen.js';

/** @typedef {(event: KeyboardEvent) => unknown} KeyAction It returns false to pass the key on. */

/** @type {Record<string, string | undefined>} */
const KEY_NAMES = {
  ArrowLeft: '←',
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowRight: '→',
  Escape: 'Esc',
  ' ': 'Space',
  '=': '+',
  '-': '−',
};
const LONG_STEP = 120;
const SHORT_STEP = 12;

/**
 * Whether the browser or the focused control has a use of its own for the key.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key, altKey, ctrlKey, metaKey, defaultPrevented }) {
  if (defaultPrevented || (altKey && key.startsWith('Arrow'))) return true;
  if (!(target instanceof HTMLElement)) return false;
  if (target.matches('input, textarea') || document.querySelector('dialog:modal')) return true;
  if (ctrlKey || metaKey) return false;
  if (target instanceof HTMLSelectElement)
    return key !== 'Escape' && (key.length > 1 || Boolean(target.form));
  return (key === 'Enter' || key === ' ') && target.matches('button, summary');
}

/**
 * What a press may be bound as, the most exact first. Ctrl with Alt is how AltGr comes.
 * @param {KeyboardEvent} event
 */
function chordsOf({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  const control = (ctrlKey && !altKey) || metaKey ? 'Ctrl+' : '';
  const name = KEY_NAMES[key] ?? (key.length === 1 ? key.toUpperCase() : key);
  if (!shiftKey) return [control + name];
  return control ? [`${control}Shift+${name}`] : [`Shift+${name}`, name];
}

export class Keys {
  /** @type {Map<string, KeyAction[]>} The last that was added comes first. */
  #actions = new Map();
  /** @type {Map<string, HTMLElement>} */
  #groups = new Map();

  constructor() {
    addEventListener('keydown', (event) => {
      if (isTaken(event)) return;
      const actions = chordsOf(event).flatMap((chord) => this.#actions.get(chord) ?? []);
      if (actions.some((action) => action(event) !== false)) event.preventDefault();
    });
  }

  /**
   * Binds keys, and gives them one row of the help.
   * @param {string} group the heading that the row comes under
   * @param {string} help
   * @param {Record<string, KeyAction>} actions by names such as `J`, `Esc` and `Ctrl+Shift+Z`
   */
  add(group, help, actions) {
    for (const [chord, action] of Object.entries(actions))
      this.#actions.set(chord, [action, ...(this.#actions.get(chord) ?? [])]);
    this.explain(group, help, Object.keys(actions));
  }

  /**
   * Adds a row to the help alone.
   * @param {string} group @param {string} help @param {string[]} chords
   */
  explain(group, help, chords) {
    let rows = this.#groups.get(group);
    if (!rows) {
      this.#groups.set(group, (rows = makeFacts([])));
      byId('help-rows').append(make('section', '', make('h3', '', group), rows));
    }
    const caps = chords.flatMap((chord) => [make('kbd', '', chord), ' ']);
    rows.append(make('dt', '', ...caps), make('dd', '', help));
  }
}

/** @param {Keys} keys @param {import('./stage.js').Stage} stage */
function addCameraKeys(keys, { camera, canvas }) {
  /** @param {number} east @param {number} south @returns {KeyAction} */
  const pan = (east, south) => (event) => {
    const { x, y, zoom } = camera.goal;
    const step = (event.shiftKey ? SHORT_STEP : LONG_STEP) / zoom;
    camera.glide({ x: x + east * step, y: y + south * step, zoom });
    canvas.classList.add('steered');
    canvas.focus();
  };
  keys.add('Moving', 'Pan; in small steps with Shift', {
    '←': pan(-1, 0),
    '↑': pan(0, -1),
    '↓': pan(0, 1),
    '→': pan(1, 0),
  });
  keys.add('Moving', 'Show the whole map, or zoom in or out', {
    0: () => camera.fly(camera.overview),
    '+': () => camera.zoomBy(2),
    '−': () => camera.zoomBy(0.5),
  });
  canvas.addEventListener('pointermove', () => canvas.classList.remove('steered'));
  canvas.addEventListener('blur', () => canvas.classList.remove('steered'));
}

/** @param {Keys} keys @param {import('./viewer.js').Viewer} viewer */
export function addViewerKeys(keys, viewer) {
  const { camera } = viewer.stage;
  addCameraKeys(keys, viewer.stage);
  keys.add('Places', 'Find a place', {
    '/': () => {
      const search = typedById('search', HTMLInputElement);
      openDrawer(true);
      search.focus();
      search.select();
    },
  });
  keys.add('Places', 'Select the location in the middle', {
    Enter: () => viewer.select(viewer.build.placeAt(camera.x, camera.y)),
  });
  keys.add('Places', 'Go up to the parent', {
    U: () => viewer.selected?.parent && viewer.visit(viewer.selected.parent),
  });
  keys.add('Places', 'Select nothing', { Esc: () => viewer.select(undefined) });
  keys.add('Showing', 'The next or previous coloring', {
    C: () => viewer.nextColoring(),
    'Shift+C': () =>
      viewer.colorBy(viewer.colorings.at(viewer.colorings.indexOf(viewer.coloring) - 1) ?? ''),
  });
  keys.add(
    'Showing',
    'Color by a level',
    Object.fromEntries(LEVELS.map((name, level) => [level + 1, () => viewer.colorBy(name)])),
  );
  keys.add('Showing', 'Show or hide labels', { L: () => viewer.toggleLabels() });
  keys.add('Showing', 'Show or hide straits, river crossings and ports', {
    S: () => viewer.toggleLinks(),
  });
  keys.add('Showing', 'List these keys', { '?': () => byId('show-help').click() });
  keys.add('Reviewing', 'Flip between before and after', { B: () => viewer.flip() });
}
