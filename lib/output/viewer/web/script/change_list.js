// The sidebar's list of changes.
import { LEVELS } from './build.js';
import { modulo } from './raster.js';
import { CHANGE_TYPES } from './compare.js';
import { byId, capitalized, grouped, make, makeButton, typedById } from './dom.js';
import { briefKey, detailsOf, rowCells } from './wording.js';

/** @typedef {import('./compare.js').Change} Change */

// Rows are made as they are scrolled to, since a list may have tens of thousands.
const ROWS_AT_ONCE = 150;
const SCROLL_MARGIN = 600;

export class ChangeList {
  #element = byId('change-list');
  #level = -1;
  #type = CHANGE_TYPES[0];
  /** @type {Change[]} */
  #changes = [];
  /** @type {HTMLElement[]} */
  #rows = [];
  #current = -1;

  /**
   * @param {import('./viewer.js').Viewer} viewer
   * @param {import('./compare.js').Comparison} comparison
   */
  constructor(viewer, comparison) {
    this.viewer = viewer;
    this.comparison = comparison;
    const levels = typedById('change-level', HTMLSelectElement);
    const count = Math.max(comparison.before.places.length, comparison.after.places.length);
    LEVELS.slice(0, count).forEach((name, level) => {
      levels.append(
        new Option(`${capitalized(name)}s: ${grouped(comparison.count(level))} changed`, name),
      );
    });
    levels.addEventListener('change', () => viewer.compareAt(levels.selectedIndex));
    this.#element.addEventListener('scroll', () => {
      const { scrollTop, scrollHeight, clientHeight } = this.#element;
      if (scrollTop + clientHeight + SCROLL_MARGIN > scrollHeight) this.#extend(this.#rows.length);
    });
    byId('changes').hidden = false;
  }

  /** Follows the viewer's level and selection. */
  update() {
    const { changeLevel, selected } = this.viewer;
    if (changeLevel !== this.#level) {
      this.#level = typedById('change-level', HTMLSelectElement).selectedIndex = changeLevel;
      const change =
        selected?.level === changeLevel ? this.comparison.changeOf(selected) : undefined;
      const first = CHANGE_TYPES.find((type) => this.comparison.list(changeLevel, type).length);
      this.#showType(change?.type ?? first ?? CHANGE_TYPES[0]);
    }
    this.#markSelected();
  }

  // A look at another place keeps the position, so that the review can go on from there.
  #markSelected() {
    const change = this.viewer.selected && this.comparison.changeOf(this.viewer.selected);
    const position = change ? this.#changes.indexOf(change) : -1;
    if (position < 0 || position === this.#current) return;
    this.#extend(position);
    this.#rows[this.#current]?.removeAttribute('aria-current');
    this.#current = position;
    this.#rows[position].setAttribute('aria-current', 'true');
    this.#rows[position].scrollIntoView({ block: 'nearest' });
  }

  /** @param {number} step */
  step(step) {
    const position = this.#current < 0 && step < 0 ? step : this.#current + step;
    const change = this.#changes[modulo(position, this.#changes.length)];
    if (change) this.#open(change);
  }

  /** @param {Change} change */
  #open({ place, type }) {
    const isInBoth = type === 'reshaped' || type === 'amended';
    this.viewer.visit((isInBoth && this.viewer.build.twinOf(place)) || place);
  }

  /** @param {import('./compare.js').ChangeType} type */
  #showType(type) {
    const tabs = byId('change-types');
    const hadFocus = tabs.contains(document.activeElement);
    this.#type = type;
    tabs.replaceChildren(...CHANGE_TYPES.map((each) => this.#makeTab(each)));
    if (hadFocus) byId(`tab-${type}`).focus();
    this.#changes = this.comparison.list(this.#level, type);
    this.#rows = [];
    this.#current = -1;
    const none = this.#isUnknown(type)
      ? 'Outlines on two canvases are not compared.'
      : `No ${LEVELS[this.#level]} is ${type}.`;
    this.#element.replaceChildren(...(this.#changes.length ? [] : [make('p', 'empty', none)]));
    this.#element.scrollTop = 0;
    this.#extend(0);
    this.#markSelected();
  }

  /** @param {import('./compare.js').ChangeType} type */
  #isUnknown(type) {
    return type === 'reshaped' && !this.comparison.hasOutlines;
  }

  /** @param {import('./compare.js').ChangeType} type */
  #makeTab(type) {
    const count = this.#isUnknown(type)
      ? '–'
      : grouped(this.comparison.list(this.#level, type).length);
    const tab = makeButton('', () => this.#showType(type), make('strong', type, count), type);
    tab.id = `tab-${type}`;
    tab.setAttribute('aria-pressed', String(type === this.#type));
    return tab;
  }

  /** @param {number} position the last row that is needed */
  #extend(position) {
    for (const change of this.#changes.slice(this.#rows.length, position + ROWS_AT_ONCE)) {
      const { place } = change;
      const details = detailsOf(change, this.comparison, (key) => briefKey(key, 28));
      const cells = rowCells(
        briefKey(place.key),
        place.name,
        ...details,
        place.kind === 'land' ? '' : ` · ${place.kind}`,
      );
      const row = makeButton('row', () => this.#open(change), ...cells);
      row.title = [place.key, place.name, cells[2].textContent].join('\n');
      this.#rows.push(row);
      this.#element.append(row);
    }
  }
}
