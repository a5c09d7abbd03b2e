// The editor's keys.
import { LEVELS } from '../build.js';
import { announce } from '../toast.js';
import { VERBS } from './verbs.js';

/** @typedef {import('../keyboard.js').Keys} Keys */
/** @typedef {import('./editor.js').Editor} Editor */

/** @param {Editor} editor */
function showCrosshair({ viewer: { stage } }) {
  stage.canvas.focus();
  stage.canvas.classList.add('steered');
}

/** @param {Keys} keys @param {Editor} editor */
function addSelectingKeys(keys, editor) {
  const { selector, viewer } = editor;
  keys.add('Selecting', 'Select by click, or by lasso', {
    V: () => editor.select(false),
    O: () => {
      editor.select(true);
      showCrosshair(editor);
    },
  });
  /** @param {number} step */
  const changeLevel = (step) => {
    const level = selector.levelFor('add') + step;
    if (editor.isEditable && viewer.after.levels[level]) selector.setLevel(level);
    announce(`Selecting ${LEVELS[selector.level]}s.`);
  };
  keys.add('Selecting', 'Select a level higher, or lower', {
    Q: () => changeLevel(1),
    'Shift+Q': () => changeLevel(-1),
  });
  keys.explain('Selecting', 'Add or take out a place; a drag adds many', ['Shift+click']);
  keys.explain('Selecting', 'In the search, add or take out what is found', ['Shift+Enter']);
  keys.explain('Selecting', 'Take out many', ['Alt+drag']);
}

/** @param {Keys} keys @param {Editor} editor @param {import('../page.js').Page} page */
function addInputKeys(keys, editor, page) {
  const { input, selector } = editor;
  keys.add('Selecting', 'Add or take out the place at the crosshair', {
    Space: ({ repeat }) => {
      if (!input.isSteered) input.isPanning = true;
      else if (!repeat) input.press('toggle');
    },
    'Shift+Enter': () => input.press('toggle'),
  });
  addEventListener('keyup', ({ key }) => key === ' ' && (input.isPanning = false));
  addEventListener('blur', () => (input.isPanning = false));
  keys.add('Drawing', 'Pick or set a point at the crosshair; twice ends a line', {
    // Whoever uses the mouse sees no crosshair, and means the tool's button.
    Enter: ({ repeat }) => {
      if (repeat || (!input.isSteered && editor.submit())) return true;
      if (editor.tool && !input.isSteered) return showCrosshair(editor);
      return input.press(selector.blend);
    },
  });
  keys.add('Drawing', 'Take back the last point', { Backspace: () => input.erase(1) });
  keys.add('Drawing', 'A smaller or a larger brush', {
    '[': () => editor.tool?.resize?.(-1),
    ']': () => editor.tool?.resize?.(1),
  });
  keys.add('Drawing', 'Drop the line, then the tool', {
    Esc: () => {
      if (page.gestures.cancelDrag() || input.erase() || editor.close()) return true;
      return editor.hasLasso && !editor.places.length && editor.select(false);
    },
  });
  keys.explain('Drawing', 'Pan while a tool is on', ['Space+drag', 'Right drag']);
}

/** @param {Keys} keys @param {Editor} editor */
function addDraftKeys(keys, { draft, input }) {
  /**
   * A key that is held must not run ahead of the server, and go on after it is let go.
   * @param {() => unknown} step @returns {import('../keyboard.js').KeyAction}
   */
  const paced =
    (step) =>
    ({ repeat }) =>
      (repeat && draft.connection.isBusy) || step();
  const redo = paced(() => draft.redo());
  keys.add('The draft', 'Undo', { 'Ctrl+Z': paced(() => input.erase() || draft.undo()) });
  keys.add('The draft', 'Redo', { 'Ctrl+Shift+Z': redo, 'Ctrl+Y': redo });
  keys.add('The draft', 'Apply, when pressed twice', {
    'Ctrl+Enter': ({ repeat }) => repeat || draft.applyIfAskedTwice(),
  });
}

/** @param {Editor} editor @param {import('../page.js').Page} page */
export function addEditorKeys(editor, page) {
  const { keys } = page;
  addSelectingKeys(keys, editor);
  for (const verb of VERBS) {
    /** @param {KeyboardEvent} event */
    const use = ({ repeat }) => {
      if (repeat || (editor.verb === verb && editor.isEditable)) return repeat || editor.submit();
      editor.open(verb);
      if (editor.verb === verb && !editor.tool?.focus) showCrosshair(editor);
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
  addInputKeys(keys, editor, page);
  addDraftKeys(keys, editor);
}
