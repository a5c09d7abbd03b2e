// The view as a URL's fragment: #area/ankara&at=4840,1140,6&color=kind&side=before&changes=area
import { LEVELS } from './build.js';
import { modulo } from './raster.js';
import { goToReview, reviewAddress } from './review_address.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */

/** @param {import('./search.js').Reference | undefined} place */
export const pathOf = (place) => (place ? `${LEVELS[place.level]}/${place.key}` : '');

/**
 * During a flight, that of its end.
 * @param {Viewer} viewer
 */
export function addressOf(viewer) {
  const { selected, build, after, coloring, firstColoring, hasLinks } = viewer;
  const { goal, raster } = viewer.stage.camera;
  const pixel = [raster.wrap ? modulo(goal.x, raster.width) : goal.x, goal.y];
  const pose = [...pixel.map((number) => number.toFixed(1)), goal.zoom.toPrecision(3)];
  const parts = [
    pathOf(selected),
    `at=${pose.map(Number).join(',')}`,
    coloring !== firstColoring && `color=${encodeURIComponent(coloring).replaceAll('%2F', '/')}`,
    build !== after && 'side=before',
    hasLinks && 'links=on',
    ...reviewAddress(viewer),
  ];
  return `#${parts.filter(Boolean).join('&')}`;
}

/**
 * A link for someone else. The editor's address holds its token, and is of no use without it. So
 * there the link is the fragment alone, which the search box of any page of the map takes.
 * @param {Viewer} viewer
 */
export function linkOf(viewer) {
  const url = new URL(addressOf(viewer), location.href);
  return url.searchParams.has('token') ? url.hash : url.href;
}

/**
 * The fragment of a link to a view, if the text is one.
 * @param {string} text
 */
export const fragmentIn = (text) =>
  new RegExp(`#(?:at=|(?:${LEVELS.join('|')})/)\\S+$`).exec(text)?.[0];

/**
 * A key with no level is of the lowest that has it.
 * @param {Viewer} viewer
 * @param {string} path
 */
function referenceOf(viewer, path) {
  const [first, second] = path.split('/');
  if (second && LEVELS.includes(first)) return { level: LEVELS.indexOf(first), key: second };
  const references = LEVELS.map((_, level) => ({ level, key: path }));
  return (
    references.find((each) => viewer.after.twinOf(each)) ??
    references.find(
      (each) =>
        viewer.comparison?.before.twinOf(each) ?? viewer.after.formers[each.level].get(path),
    ) ??
    references[0]
  );
}

/**
 * Passes over whatever it does not understand.
 * @param {Viewer} viewer
 * @param {string} fragment
 */
export function goToAddress(viewer, fragment) {
  const { camera } = viewer.stage;
  const fields = new URLSearchParams(fragment.slice(1));
  if ((fields.get('side') === 'before') !== (viewer.build !== viewer.after)) viewer.flip();
  if ((fields.get('links') === 'on') !== viewer.hasLinks) viewer.toggleLinks();
  const [path] = [...fields].find(([name, value]) => name && !value) ?? [];
  if (path) viewer.follow(referenceOf(viewer, path), true);
  else viewer.select(undefined);
  viewer.colorBy(fields.get('color') ?? viewer.firstColoring);
  goToReview(viewer, fields);
  const [x, y, zoom] = (fields.get('at') ?? '').split(',').map(Number);
  if (Number.isFinite(x + y) && zoom > 0) {
    camera.fly({ x, y, zoom });
  } else if (!viewer.selected) {
    camera.fly(camera.overview);
  }
}
