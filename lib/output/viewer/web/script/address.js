// The view as a URL's fragment: #area/ankara&at=4840,1140,6&color=kind&side=before&changes=area
import { LEVELS } from './build.js';
import { modulo } from './raster.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */

/** @param {Viewer} viewer */
export function addressOf({
  selected,
  stage: { camera },
  build,
  after,
  coloring,
  firstColoring,
  changeLevel,
  hasLinks,
}) {
  const { x, y, zoom, raster } = camera;
  const pose = [raster.wrap ? modulo(x, raster.width) : x, y].map((number) =>
    Number(number.toFixed(1)),
  );
  const parts = [
    selected && `${LEVELS[selected.level]}/${selected.key}`,
    `at=${pose.join(',')},${Number(zoom.toPrecision(3))}`,
    coloring !== firstColoring && `color=${coloring}`,
    build !== after && 'side=before',
    hasLinks && 'links=on',
    changeLevel && `changes=${LEVELS[changeLevel]}`,
  ];
  return `#${parts.filter(Boolean).join('&')}`;
}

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
  const level = LEVELS.indexOf(fields.get('changes') ?? '');
  if (viewer.comparison && viewer.after.places[level]) viewer.compareAt(level);
  const [x, y, zoom] = (fields.get('at') ?? '').split(',').map(Number);
  if (Number.isFinite(x + y) && zoom > 0) {
    camera.jump({ x: camera.nearest(x, camera.raster.width / 2), y, zoom });
  } else {
    camera.jump(viewer.selected ? camera.goal : camera.overview);
  }
}
