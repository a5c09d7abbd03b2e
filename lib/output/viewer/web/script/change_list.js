// The rows of the sidebar's list. The list itself has the focus, so rows may come and go.
import { LEVELS } from './build.js';
import { byId, countOf, make, setChildren, updateChildren } from './dom.js';
import { modulo } from './raster.js';
import { changeTypeOf } from './review.js';
import { briefKey, detailsOf, nameOf, rowCells } from './wording.js';

/** @typedef {import('./review.js').Finding} Finding */
/** @typedef {import('./viewer.js').Viewer} Viewer */

// A list may have tens of thousands of rows, so only those on or near the screen are made.
const ROWS_AT_ONCE = 20;
const ROW_HEIGHT = 47;

/** @param {Finding} finding @param {Viewer} viewer */
function cellsOf({ topic, place, other, verdict, detail, change }, { comparison }) {
  if (topic === 'places') {
    const { length } = place.children;
    const size = countOf(length, LEVELS[place.level - 1]);
    return rowCells(nameOf(place), size, make('code', '', place.key));
  }
  if (change && comparison) {
    const details = detailsOf(change, comparison, (key) => briefKey(key, 28));
    const kind = place.kind === 'land' ? '' : ` · ${place.kind}`;
    return rowCells(briefKey(place.key), place.name, ...details, kind);
  }
  const fate = verdict && verdict !== 'kept' ? [make('strong', verdict, verdict), ' '] : [];
  const level = place.level ? ` · ${LEVELS[place.level]}` : '';
  if (!other) return rowCells(briefKey(place.key), place.name, ...fate, detail, level);
  const ends = make('span', '', briefKey(place.key, 17), ' – ', briefKey(other.key, 17));
  return rowCells(ends, '', ...fate, detail);
}

/** @param {import('./listing.js').Listing} listing */
function whyEmpty({ review, level, filter: { topic, verdict, subject, within } }) {
  const here = within ? ' here' : '';
  if (review.whyUnknown(topic)) return review.whyUnknown(topic);
  if (verdict || subject) return 'Nothing fits this filter.';
  if (changeTypeOf(topic)) return `No ${LEVELS[level]} is ${topic}${here}.`;
  return topic === 'warnings' ? `There are no warnings${here}.` : `No ${topic} changed${here}.`;
}

export class ChangeList {
  #element = byId('change-list');
  /** Between two rows where none is current: at the start, or where the current one went away. */
  #position = -0.5;
  /** The rows that are made. */
  #made = '';
  #sheet = make('div', '');
  /** What shows of it. Asking would lay the page out before its frame. */
  #view = { top: 0, height: 0 };
  #listing;
  /** @type {import('./build.js').Place | undefined} */
  #selected;

  /** @param {Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    this.#listing = viewer.listing;
    this.#element.style.setProperty('--row-height', `${ROW_HEIGHT}px`);
    this.#element.addEventListener('scroll', () => this.#followView());
    this.#element.addEventListener('keydown', (event) => this.#walk(event));
    new ResizeObserver(() => this.#followView()).observe(this.#element);
  }

  /** Follows the viewer. The same list of other builds stays where it was scrolled to. */
  update() {
    const { listing, selected } = this.viewer;
    const former = this.#listing;
    const isReloaded = listing.review !== former.review && listing.name === former.name;
    if (listing !== former) {
      this.#listing = listing;
      this.#made = '';
      this.#position = isReloaded ? Math.ceil(this.#position) - 0.5 : -0.5;
      if (!isReloaded) this.#element.scrollTop = this.#view.top = 0;
    }
    // A look at another place keeps the position, so that the review can go on from there.
    const found = this.#findSelected();
    const hasMoved = found !== this.#position || selected !== this.#selected;
    this.#selected = selected;
    if (found >= 0) this.#position = found;
    this.#makeRows();
    if (found >= 0 && hasMoved && !isReloaded) this.#reveal();
  }

  #findSelected() {
    const { selected } = this.viewer;
    const { rows, opened } = this.#listing;
    if (opened) return rows.indexOf(opened);
    /** @param {Finding | undefined} row */
    const isOfSelected = (row) =>
      row && row.place.key === selected?.key && row.place.level === selected.level;
    return isOfSelected(rows[this.#position]) ? this.#position : rows.findIndex(isOfSelected);
  }

  #reveal() {
    const list = this.#element;
    const top = this.#position * ROW_HEIGHT;
    list.scrollTop = Math.min(Math.max(list.scrollTop, top + ROW_HEIGHT - list.clientHeight), top);
    this.#followView();
  }

  #followView() {
    this.#view = { top: this.#element.scrollTop, height: this.#element.clientHeight };
    this.#makeRows();
  }

  /** To the next or the previous row, and round at the ends. @param {1 | -1} step */
  step(step) {
    const { length } = this.#listing.rows;
    const from = step > 0 ? Math.floor(this.#position) : Math.ceil(this.#position);
    this.#open(modulo(from + step, length));
    // The map and the card keep the focus, as their own keys are still wanted.
    if (!document.activeElement?.closest('main')) this.#element.focus();
  }

  /** @param {number} position */
  #open(position) {
    const finding = this.#listing.rows[position];
    if (finding) this.viewer.open(finding);
  }

  /** @param {KeyboardEvent} event */
  #walk(event) {
    const [low, high] = [Math.floor(this.#position), Math.ceil(this.#position)];
    const page = Math.max(Math.floor(this.#element.clientHeight / ROW_HEIGHT), 1);
    const last = this.#listing.rows.length - 1;
    /** @type {Record<string, number | undefined>} */
    const goals = {
      ArrowDown: low + 1,
      ArrowUp: high - 1,
      PageDown: low + page,
      PageUp: high - page,
      Home: 0,
      End: last,
      Enter: high,
    };
    const goal = goals[event.key];
    if (goal === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    this.#open(Math.min(Math.max(goal, 0), last));
  }

  #makeRows() {
    const list = this.#element;
    const { rows } = this.#listing;
    const blockAt = (/** @type {number} */ y) => Math.floor(y / ROW_HEIGHT / ROWS_AT_ONCE);
    const top = Math.min(this.#view.top, rows.length * ROW_HEIGHT);
    const first = Math.max(blockAt(top) - 1, 0) * ROWS_AT_ONCE;
    const end = (blockAt(top + this.#view.height) + 2) * ROWS_AT_ONCE;
    list.querySelector('[aria-selected]')?.removeAttribute('aria-selected');
    if (this.#made !== `${first} ${end}`) {
      this.#made = `${first} ${end}`;
      const made = rows.slice(first, end).map((row, i) => this.#makeRow(row, first + i));
      const sheet = this.#sheet;
      setChildren(sheet, made);
      sheet.style.height = `${rows.length * ROW_HEIGHT}px`;
      sheet.style.paddingTop = `${first * ROW_HEIGHT}px`;
      updateChildren(list, [rows.length ? sheet : make('p', 'empty', whyEmpty(this.#listing))]);
    }
    const current = document.getElementById(`row-${this.#position}`);
    current?.setAttribute('aria-selected', 'true');
    list.setAttribute('aria-activedescendant', current?.id ?? '');
  }

  /** @param {Finding} finding @param {number} position */
  #makeRow(finding, position) {
    const { place, other } = finding;
    const cells = cellsOf(finding, this.viewer);
    const row = make('div', 'row', ...cells);
    const keys = other ? `${place.key} ${other.key}` : place.key;
    Object.assign(row, {
      id: `row-${position}`,
      title: [keys, place.name, cells[2].textContent].join('\n'),
      role: 'option',
      ariaPosInSet: position + 1,
      ariaSetSize: this.#listing.rows.length,
    });
    row.addEventListener('click', () => this.#open(position));
    return row;
  }
}
