// Strings enter the page as text nodes, never as markup.

/** @typedef {Node | string} Content */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {Content[]} content
 */
export function make(tag, className, ...content) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...content);
  return element;
}

/**
 * @template {HTMLElement} Type
 * @param {string} id
 * @param {new () => Type} type
 */
export function typedById(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => typedById(id, HTMLElement);

/** @param {string} className @param {() => void} action @param {Content[]} content */
export function makeButton(className, action, ...content) {
  const button = make('button', className, ...content);
  button.addEventListener('click', action);
  return button;
}

/**
 * As replaceChildren(), but children that stay are not taken out, and so keep the focus.
 * @param {Element} parent @param {Element[]} children
 */
export function updateChildren(parent, children) {
  const wanted = new Set(children);
  for (const child of [...parent.children]) {
    if (!wanted.has(child)) child.remove();
  }
  let next = parent.firstElementChild;
  for (const child of children) {
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * As replaceChildren(), but a child that reads as the new one in its position stays, and is not laid
 * out again. Its listeners must do the same as the new one's.
 * @param {Element} parent @param {Element[]} children
 */
export function setChildren(parent, children) {
  const olds = parent.children;
  updateChildren(
    parent,
    children.map((child, i) => (olds[i]?.isEqualNode(child) ? olds[i] : child)),
  );
}

/**
 * Leaves a text alone that is right already, or it would be laid out and read aloud again.
 * @param {Element} element @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {[Content, ...Content[]][]} facts */
export function makeFacts(facts) {
  const cells = facts.flatMap(([term, ...told]) => [make('dt', '', term), make('dd', '', ...told)]);
  return make('dl', '', ...cells);
}

/**
 * Changes only the options that differ, so that an open list stays open.
 * @param {HTMLSelectElement} select @param {[value: string, text: string][]} choices
 */
export function offerChoices(select, choices, chosen = select.value) {
  select.length = choices.length;
  [...select.options].forEach((option, i) => {
    const [value, text] = choices[i];
    if (option.value !== value || option.text !== text) Object.assign(option, { text, value });
  });
  select.selectedIndex = Math.max(
    choices.findIndex(([value]) => value === chosen),
    0,
  );
}

/** @param {number} rgb */
export const cssColor = (rgb) => `#${rgb.toString(16).padStart(6, '0')}`;

/** @param {number} rgb */
export function makeSwatch(rgb) {
  const swatch = make('span', 'swatch');
  swatch.style.background = cssColor(rgb);
  return swatch;
}

/** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} [settings] */
export function contextOf(canvas, settings) {
  const context = canvas.getContext('2d', settings);
  if (!context) throw new Error('the browser has no memory left for drawing');
  return context;
}

const NUMBER_FORMAT = new Intl.NumberFormat('en');

/** @param {number} number */
export const grouped = (number) => NUMBER_FORMAT.format(number);

/** @param {number} count @param {string} noun */
export const countOf = (count, noun) => `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;

/** @param {string} word */
export const capitalized = (word) => word[0].toUpperCase() + word.slice(1);
