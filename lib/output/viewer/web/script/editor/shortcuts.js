// The editor's keys.
import { LEVELS } from '../build.js';
import { announce } from '../toast.js';
import { VERBS } from './verbs.js';

/** @typedef {import('../keyboard.js').Keys} Keys */
/** @typedef {import('./bench.js').Bench} Bench */

/** @param {Bench} bench */
function showCrosshair({ viewer: { stage } }) {
  stage.canvas.focus();
  stage.canvas.classList.add('steered');
}

/** @param {Keys} keys @param {Bench} bench */
function addSelectingKeys(keys, bench) {
  const { selector, viewer } = bench;
  keys.add('Selecting', 'Select by click, or by lasso', {
    V: () => bench.select(false),
    O: () => {
      bench.select(true);
      showCrosshair(bench);
    },
  });
  /** @param {number} step */
  const climb = (step) => {
    const level = selector.levelFor('add') + step;
    if (bench.isOpen && viewer.after.places[level]) selector.setLevel(level);
    announce(`Selecting ${LEVELS[selector.level]}s.`);
  };
  keys.add('Selecting', 'Select a level higher, or lower', {
    Q: () => climb(1),
    'Shift+Q': () => climb(-1),
  });
  keys.explain('Selecting', 'Add or take out a place; a drag adds many', ['Shift+click']);
  keys.explain('Selecting', 'Take out many', ['Alt+drag']);
}

/** @param {Keys} keys @param {Bench} bench @param {import('../page.js').Page} page */
function addHandKeys(keys, bench, page) {
  const { hand, selector } = bench;
  keys.add('Selecting', 'Add or take out the place at the crosshair', {
    Space: ({ repeat }) => {
      if (!hand.isSteered) hand.isPanning = true;
      else if (!repeat) hand.press('toggle');
    },
    'Shift+Enter': () => hand.press('toggle'),
  });
  addEventListener('keyup', ({ key }) => key === ' ' && (hand.isPanning = false));
  addEventListener('blur', () => (hand.isPanning = false));
  keys.add('Drawing', 'Pick or set a point at the crosshair; twice ends a line', {
    // A hand that is on the mouse sees no crosshair, and means the tool's button.
    Enter: ({ repeat }) => {
      if (repeat || (!hand.isSteered && bench.submit())) return true;
      if (bench.tool && !hand.isSteered) return showCrosshair(bench);
      return hand.press(selector.blend);
    },
  });
  keys.add('Drawing', 'Take back the last point', { Backspace: () => hand.erase(1) });
  keys.add('Drawing', 'A smaller or a larger brush', {
    '[': () => bench.tool?.resize?.(-1),
    ']': () => bench.tool?.resize?.(1),
  });
  keys.add('Drawing', 'Drop the line, then the tool', {
    Esc: () => {
      if (page.gestures.cancelDrag() || hand.erase() || bench.close()) return true;
      return bench.hasLasso && !bench.places.length && bench.select(false);
    },
  });
  keys.explain('Drawing', 'Pan while a tool is on', ['Space+drag', 'Right drag']);
}

/** @param {Bench} bench @param {import('../page.js').Page} page */
export function addEditorKeys(bench, page) {
  const { keys } = page;
  const { draft } = bench;
  addSelectingKeys(keys, bench);
  for (const verb of VERBS) {
    /** @param {KeyboardEvent} event */
    const use = ({ repeat }) => {
      if (repeat || (bench.verb === verb && bench.isOpen)) return repeat || bench.submit();
      bench.open(verb);
      if (bench.verb === verb && !bench.tool?.focus) showCrosshair(bench);
      return true;
    };
    keys.add('Editing', verb.help, { [verb.key]: use, ...(verb.name === 'rename' && { F2: use }) });
  }
  keys.explain('Editing', 'Press the button of the tool that is on', ['its key again']);
  keys.add('Editing', 'Go into the form of the tool, or the card of many places', {
    A: () => {
      const entrance = document.querySelector(
        ':is(#tool, #many):not([hidden]) :is(input, select, button:not(.close)):not([hidden], [hidden] *, :disabled)',
      );
      return entrance instanceof HTMLElement && entrance.focus();
    },
  });
  addHandKeys(keys, bench, page);
  keys.add('The draft', 'Undo', { 'Ctrl+Z': () => bench.hand.erase() || draft.undo() });
  keys.add('The draft', 'Redo', {
    'Ctrl+Shift+Z': () => draft.redo(),
    'Ctrl+Y': () => draft.redo(),
  });
  keys.add('The draft', 'Apply', { 'Ctrl+Enter': ({ repeat }) => repeat || draft.apply() });
}
