// The parts that the editor's panels are made of.
import { make, makeButton } from '../dom.js';

/** @typedef {import('../dom.js').Content} Content */

/**
 * @template {HTMLElement} Type
 * @param {string} id @param {Type} element
 */
export const withId = (id, element) => Object.assign(element, { id });

/**
 * A button that does not submit the form around it.
 * @param {string} id @param {string} className @param {() => void} action @param {Content[]} content
 */
export function makeControl(id, className, action, ...content) {
  return Object.assign(makeButton(className, action, ...content), { type: 'button' }, id && { id });
}

/**
 * Tells a button's key to the pointer and to screen readers.
 * @param {HTMLButtonElement} button @param {string} help @param {string} chord
 */
export function withShortcut(button, help, chord) {
  button.title = `${help} (${chord})`;
  button.setAttribute('aria-keyshortcuts', chord.replace('Ctrl', 'Control'));
  return button;
}

/** @param {string} id @param {string} label @param {() => void} action */
export function makeCross(id, label, action) {
  return Object.assign(makeControl(id, 'close', action, '×'), { ariaLabel: label, title: label });
}

/** @param {string} id */
export function makeTextField(id, value = '', placeholder = '') {
  const traits = { id, value, placeholder, autocomplete: 'off', spellcheck: false, dir: 'auto' };
  return Object.assign(make('input', ''), traits);
}

/** @param {string} title @param {Content[]} content */
export const withLabel = (title, ...content) =>
  make('label', 'field', make('span', 'faint', title), ...content);

/**
 * A row of buttons, each of which does the work at once.
 * @param {string} label @param {Record<string, string>} helps by value
 * @param {(value: string) => void} choose
 */
export function makeChoices(label, helps, choose) {
  const buttons = Object.entries(helps).map(([value, title]) =>
    Object.assign(
      makeControl('', 'plain', () => choose(value), value),
      { value, title },
    ),
  );
  const row = Object.assign(make('div', 'choices', ...buttons), {
    role: 'group',
    ariaLabel: label,
  });
  return { row, buttons };
}

/** @param {string} path on a grid of 16 by 16 */
export function makeIcon(path) {
  const [icon, line] = ['svg', 'path'].map((tag) =>
    document.createElementNS('http://www.w3.org/2000/svg', tag),
  );
  icon.setAttribute('viewBox', '0 0 16 16');
  icon.setAttribute('aria-hidden', 'true');
  line.setAttribute('d', path);
  icon.append(line);
  return icon;
}
