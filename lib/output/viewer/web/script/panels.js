// The heading, the toolbar, the legend, and the sidebar of a single build.
import { LEVELS } from './build.js';
import { ChangeList } from './change_list.js';
import {
  byId,
  capitalized,
  grouped,
  make,
  makeButton,
  makeFacts,
  makeSwatch,
  typedById,
} from './dom.js';
import { nameOf, rowCells } from './wording.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */
/** @typedef {import('./build.js').Build} Build */

/** @param {Build} build */
const editionOf = ({ revision }) => (revision ? `revision ${revision.number}` : 'draft');

/** @param {Viewer} viewer @param {string[]} notices */
export function showHeading({ after, comparison }, notices) {
  const { width, height, wrap } = after.raster;
  const lines = [
    `${capitalized(editionOf(after))} · ${width} × ${height}${wrap ? ' · wraps' : ''}`,
  ];
  if (comparison) lines.push(`Against ${comparison.before.name}, ${editionOf(comparison.before)}`);
  document.title = `${after.name} · mapc view`;
  byId('title').textContent = after.name;
  byId('subtitle').textContent = lines.join('\n');
  byId('subtitle').title = after.revision ? `Revision id ${after.revision.id}` : '';
  byId('notices').replaceChildren(...notices.map((notice) => make('p', '', notice)));
}

/** @param {Viewer} viewer */
export function showContents(viewer) {
  const { places } = viewer.after;
  const counts = makeFacts(
    places.map((all, level) => [`${capitalized(LEVELS[level])}s`, grouped(all.length)]),
  );
  const top = [...places[places.length - 1]].sort(
    (a, b) => Number(b.isGround) - Number(a.isGround),
  );
  const rows = top.map((place) => {
    const size = `${grouped(place.children.length)} ${LEVELS[place.level - 1]}${place.children.length === 1 ? '' : 's'}`;
    return makeButton(
      'row',
      () => viewer.visit(place),
      ...rowCells(nameOf(place), size, make('code', '', place.key)),
    );
  });
  byId('contents').replaceChildren(counts, make('div', 'rows', ...rows));
  byId('contents').hidden = false;
}

/** @param {Viewer} viewer */
export function setUpToolbar(viewer) {
  const { camera } = viewer.stage;
  const color = typedById('color', HTMLSelectElement);
  color.append(...viewer.colorings.map((name) => new Option(name, name)));
  color.addEventListener('change', () => viewer.colorBy(color.value));
  byId('sides').hidden = !viewer.comparison;
  const actions = {
    before: () => viewer.build === viewer.after && viewer.flip(),
    after: () => viewer.build !== viewer.after && viewer.flip(),
    labels: () => viewer.toggleLabels(),
    links: () => viewer.toggleLinks(),
    'zoom-in': () => camera.zoomBy(2),
    'zoom-out': () => camera.zoomBy(0.5),
    'zoom-all': () => camera.fly(camera.overview),
    'show-help': () => typedById('help', HTMLDialogElement).showModal(),
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener('click', action);
}

/** @param {Viewer} viewer */
export function showToolbar({ build, after, coloring, hasLabels, hasLinks, legend }) {
  typedById('color', HTMLSelectElement).value = coloring;
  byId('before').setAttribute('aria-pressed', String(build !== after));
  byId('after').setAttribute('aria-pressed', String(build === after));
  byId('labels').setAttribute('aria-pressed', String(hasLabels));
  byId('links').setAttribute('aria-pressed', String(hasLinks));
  const keys = legend.map(([meaning, color, shape]) =>
    make('li', shape ?? '', makeSwatch(color), meaning),
  );
  byId('legend').replaceChildren(...keys);
}

/**
 * @param {Viewer} viewer @param {string[]} notices
 * @returns {(step: number) => void} what steps through the sidebar's list
 */
export function setUpPanels(viewer, notices) {
  const list = viewer.comparison && new ChangeList(viewer, viewer.comparison);
  showHeading(viewer, notices);
  if (!list) showContents(viewer);
  setUpToolbar(viewer);
  viewer.on('change', () => {
    showToolbar(viewer);
    list?.update();
  });
  return (step) => list?.step(step);
}
