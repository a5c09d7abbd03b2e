// The search box and its list.
import { LEVELS } from './build.js';
import { byId, grouped, make, typedById } from './dom.js';
import { modulo } from './raster.js';
import { Index } from './search.js';
import { rowCells, whereabouts } from './wording.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */
/** @typedef {import('./search.js').Reference} Reference */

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

/** @param {Viewer} viewer */
export function setUpFinder(viewer) {
  const input = typedById('search', HTMLInputElement);
  const list = byId('results');
  /** @type {Index | undefined} */
  let index;
  /** @type {HTMLElement[]} */
  let options = [];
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
  /** @param {Reference} reference @param {number} position */
  const makeOption = (reference, position) => {
    const option = make('li', 'row', ...resultCells(viewer, reference));
    Object.assign(option, { id: `result-${position}`, role: 'option' });
    option.addEventListener('click', () => {
      viewer.follow(reference);
      viewer.stage.canvas.focus();
    });
    return option;
  };
  const refresh = () => {
    const text = input.value.trim();
    index ??= new Index(viewer.after, viewer.comparison?.before);
    const pixel = /^(\d+)\s*,\s*(\d+)$/.exec(text);
    const there = pixel && viewer.build.placeAt(Number(pixel[1]), Number(pixel[2]));
    const found = there ? [there] : index.find(text);
    options = found.slice(0, MOST_RESULTS).map(makeOption);
    const rest = found.length - options.length;
    const remark = rest ? `and ${grouped(rest)} more` : found.length ? '' : 'No place matches.';
    list.replaceChildren(...options, ...(remark ? [make('li', 'empty', remark)] : []));
    open(text !== '');
    activate(0);
  };
  input.addEventListener('input', refresh);
  input.addEventListener('focus', refresh);
  input.addEventListener('blur', () => open(false));
  // Or the list would close before the click.
  list.addEventListener('mousedown', (event) => event.preventDefault());
  input.addEventListener('keydown', (event) => {
    if (event.isComposing) return;
    if (event.key === 'ArrowDown') activate(active + 1);
    else if (event.key === 'ArrowUp') activate(active - 1);
    else if (event.key === 'Enter') options[active]?.click();
    else if (event.key === 'Escape') viewer.stage.canvas.focus();
    else return;
    event.preventDefault();
  });
}
