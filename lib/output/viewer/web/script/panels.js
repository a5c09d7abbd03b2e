// The heading and the toolbar, and how the review joins the page.
import { ChangeList } from './change_list.js';
import { byId, capitalized, make, setText, typedById } from './dom.js';
import { setUpLegend } from './legend.js';
import { setUpReviewBar, showReviewBar } from './review_bar.js';
import { reviewLines } from './review_card.js';
import { isServed } from './unpack.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */
/** @typedef {import('./build.js').Build} Build */

/** @param {Build} build */
const editionOf = ({ revision }) => (revision ? `revision ${revision.number}` : 'draft');

/** @param {Viewer} viewer */
function showHeading({ after, comparison }) {
  const { width, height, wrap } = after.raster;
  const lines = [
    `${capitalized(editionOf(after))} · ${width} × ${height}${wrap ? ' · wraps' : ''}`,
  ];
  if (comparison) {
    const { before } = comparison;
    lines.push(
      `Against ${before.name === after.name ? '' : `${before.name}, `}${editionOf(before)}`,
    );
  }
  document.title = `${after.name}, ${editionOf(after)} · mapc ${isServed() ? 'serve' : 'view'}`;
  setText(byId('title'), after.name);
  setText(byId('subtitle'), lines.join('\n'));
  byId('subtitle').title = after.revision ? `Revision id ${after.revision.id}` : '';
  byId('sides').hidden = !comparison;
}

/** @param {Viewer} viewer */
function setUpToolbar(viewer) {
  const { camera } = viewer.stage;
  setUpLegend(viewer);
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
function showToolbar({ build, after, hasLabels, hasLinks }) {
  byId('before').setAttribute('aria-pressed', String(build !== after));
  byId('after').setAttribute('aria-pressed', String(build === after));
  byId('labels').setAttribute('aria-pressed', String(hasLabels));
  byId('links').setAttribute('aria-pressed', String(hasLinks));
}

/** @param {import('./page.js').Page} page */
function setUpReview(page) {
  const { viewer, keys, card } = page;
  const list = new ChangeList(viewer);
  /** @type {import('./listing.js').Listing | undefined} */
  let shown;
  setUpReviewBar(viewer);
  viewer.on('change', () => {
    if (shown !== viewer.listing) showReviewBar(viewer);
    shown = viewer.listing;
    list.update();
  });
  card.add((place) => reviewLines(viewer, place));
  page.onPick((at) => {
    const marker = viewer.markerAt(at);
    if (marker) viewer.selectFinding(marker.finding);
    return Boolean(marker);
  });
  keys.add('Reviewing', 'The next or previous row of the list', {
    J: () => list.step(1),
    K: () => list.step(-1),
  });
  keys.add('Reviewing', 'List the warnings, or go back from them', {
    W: () => {
      const { topic, within } = viewer.listing.filter;
      viewer.list(topic === 'warnings' ? {} : { topic: 'warnings', within });
      byId('change-list').focus();
    },
  });
}

/** @param {import('./page.js').Page} page @param {string[]} notices */
export function setUpPanels(page, notices) {
  const { viewer } = page;
  byId('notices').replaceChildren(...notices.map((notice) => make('p', '', notice)));
  showHeading(viewer);
  setUpToolbar(viewer);
  setUpReview(page);
  viewer.on('load', () => showHeading(viewer));
  viewer.on('change', () => showToolbar(viewer));
}
