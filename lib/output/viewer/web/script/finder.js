// The search box and its list.
import { fragmentIn, pathOf } from './address.js';
import { LEVELS } from './build.js';
import { byId, cssColor, grouped, make, makeSwatch, typedById } from './dom.js';
import { modulo } from './raster.js';
import { Index, colorIn, idIn, levelAndRest } from './search.js';
import { rowCells, whereabouts } from './wording.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */
/** @typedef {import('./search.js').Reference} Reference */
/** @typedef {{reference?: Reference, cells: HTMLElement[], open: () => void}} Result */

const MOST_RESULTS = 40;

/** @param {Viewer} viewer @param {Reference} reference */
function resultCells(viewer, reference) {
  const live = viewer.after.twinOf(reference);
  if (live)
    return rowCells(
      live.title,
      LEVELS[live.level],
      make('code', '', live.key),
      ` ${whereabouts(live)}`,
    );
  const former = viewer.after.formers[reference.level].get(reference.key);
  const status = make('span', 'retired', former?.status ?? 'retired');
  const heir = former?.heir ? [', heir ', make('code', '', former.heir.key)] : [];
  return rowCells(make('code', '', reference.key), LEVELS[reference.level], status, ...heir);
}

/**
 * The id or the color that a place was found by, as neither shows in its row otherwise.
 * @param {import('./build.js').Place | undefined} place @param {string} text
 */
function causeOf(place, text) {
  const { rest } = levelAndRest(text);
  if (place && place.id === idIn(rest)) return [`id ${place.id} · `];
  if (place?.level !== 0 || place.color !== colorIn(rest)) return [];
  return [makeSwatch(place.color), `${cssColor(place.color)} · `];
}

/**
 * @param {Viewer} viewer @param {Index} index @param {string} text
 * @returns {{results: Result[], count: number}} the first of `count`
 */
function resultsOf(viewer, index, text) {
  const fragment = fragmentIn(text);
  if (fragment) {
    const cells = rowCells('Open this link', '', make('code', '', fragment));
    return { results: [{ cells, open: () => location.assign(fragment) }], count: 1 };
  }
  const pixel = /^(\d+)\s*,\s*(\d+)$/.exec(text);
  const there = pixel && viewer.build.placeAt(Number(pixel[1]), Number(pixel[2]));
  const found = there ? [there] : index.find(text);
  const results = found.slice(0, MOST_RESULTS).map((reference) => {
    const cells = resultCells(viewer, reference);
    const place = viewer.after.twinOf(reference) ?? viewer.comparison?.before.twinOf(reference);
    cells[2].prepend(...causeOf(place, text));
    return { reference, cells, open: () => viewer.follow(reference) };
  });
  return { results, count: found.length };
}

/** @param {Result | undefined} result */
const pathOfResult = (result) => result?.reference && pathOf(result.reference);

/** @param {import('./page.js').Page} page */
export function setUpFinder(page) {
  const { viewer } = page;
  const input = typedById('search', HTMLInputElement);
  const list = byId('results');
  const index = new Index(viewer);
  /** @type {HTMLElement[]} */
  let options = [];
  /** @type {Result[]} */
  let shown = [];
  let active = 0;
  /** @param {boolean} isOpen */
  const open = (isOpen) => {
    list.hidden = !isOpen;
    input.setAttribute('aria-expanded', String(isOpen));
  };
  /** @param {number} position */
  const activate = (position) => {
    active = modulo(position, options.length || 1);
    options.forEach((option, i) => option.setAttribute('aria-selected', String(i === active)));
    options[active]?.scrollIntoView({ block: 'nearest' });
    input.setAttribute('aria-activedescendant', options[active]?.id ?? '');
  };
  /** @param {Result} result @param {MouseEvent | KeyboardEvent} event */
  const choose = (result, event) => {
    if (result.reference && page.takeFound?.(result.reference, event)) {
      input.select(); // for the next name
    } else {
      result.open();
      viewer.stage.canvas.focus();
    }
  };
  /** @param {Result} result @param {number} position */
  const makeOption = (result, position) => {
    const option = make('li', 'row', ...result.cells);
    Object.assign(option, { id: `result-${position}`, role: 'option' });
    option.dataset.path = pathOfResult(result) ?? '';
    option.addEventListener('click', (event) => choose(result, event));
    return option;
  };
  /** @param {string} [kept] the path of the result that stays active, if it is found again */
  const refresh = (kept) => {
    const text = input.value.trim();
    const { results, count } = resultsOf(viewer, index, text);
    shown = results;
    options = results.map(makeOption);
    const rest = count - options.length;
    const remark = rest ? `and ${grouped(rest)} more` : count ? '' : 'No place matches.';
    list.replaceChildren(...options, ...(remark ? [make('li', 'empty', remark)] : []));
    open(text !== '');
    activate(
      Math.max(
        results.findIndex((result) => kept && pathOfResult(result) === kept),
        0,
      ),
    );
  };
  // The new draft is drawn first.
  viewer.on('load', () => setTimeout(() => list.hidden || refresh(pathOfResult(shown[active]))));
  input.addEventListener('input', () => refresh());
  input.addEventListener('focus', () => refresh());
  input.addEventListener('blur', () => open(false));
  // Or the list would close before the click.
  list.addEventListener('mousedown', (event) => event.preventDefault());
  input.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') activate(active + 1);
    else if (event.key === 'ArrowUp') activate(active - 1);
    else if (event.key === 'Enter' && shown[active]) choose(shown[active], event);
    else if (event.key === 'Escape') viewer.stage.canvas.focus();
    else return;
    event.preventDefault();
  });
}
