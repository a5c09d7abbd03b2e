// Which parts of the map another look changes, so that a click or a stroke repaints only those.
import { roughSpans } from './painter.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./painter.js').Look} Look */
/** @typedef {import('./raster.js').Box} Box */

/** @param {Look} look */
function styleOf({ build, coloring: { level, isPlain }, density, hasLinks }) {
  const { width, height, wrap } = build.raster;
  return JSON.stringify([
    width,
    height,
    wrap,
    roughSpans(build),
    level,
    isPlain,
    density,
    hasLinks,
  ]);
}

/**
 * Whether they differ at most in single places.
 * @param {Look} a @param {Look} b
 */
function haveOneStyle(a, b) {
  const mayHaveOtherRivers = a.hasLinks && a.build !== b.build;
  return !a.coloring.rival && !b.coloring.rival && !mayHaveOtherRivers && styleOf(a) === styleOf(b);
}

/**
 * For each location, the old one that has the same key, kind and ancestors, or -1.
 * @param {Build} old @param {Build} build
 */
function keptLocations(old, build) {
  let kept = new Int32Array(0);
  for (let level = build.places.length - 1; level >= 0; level--) {
    const [olds, news, keptAbove] = [old.byKey[level], build.byKey[level], kept];
    let at = 0; // both are in the order of their keys
    kept = new Int32Array(news.places.length).map((_, index) => {
      const { key } = news.places[index];
      while (at < olds.places.length && olds.places[at].key !== key && olds.places[at].key < key)
        at++;
      const hasMoved = keptAbove.length && keptAbove[news.parent[index]] !== olds.parent[at];
      return olds.places[at]?.key === key && olds.kind[at] === news.kind[index] && !hasMoved
        ? at
        : -1;
    });
  }
  return kept;
}

/** @param {import('./shapes.js').Shape} shape @param {Box} box */
function reachesInto({ build, covers, top, bottom }, box) {
  let isMet = false;
  for (let y = Math.max(box.y0, top); y < Math.min(box.y1, bottom) && !isMet; y++)
    build.raster.eachRun({ ...box, y0: y, y1: y + 1 }, (owner) => (isMet ||= covers[owner] > 0));
  return isMet;
}

/**
 * @param {Look} old @param {Look} look
 * @returns {(box: Box) => boolean} whether that part of the map may look different
 */
export function differenceOf(old, look) {
  const { build, fills } = look;
  const rows = haveOneStyle(old, look) && build.changedSince(old.build);
  if (!rows) return () => true;
  const [was, is] = [old.build.raster, build.raster];
  const doubtful = new Uint8Array(is.height);
  for (const { y0, y1 } of rows) doubtful.fill(1, y0, y1);
  const alike = keptLocations(old.build, build).map((kept, index) => {
    if (old.fills[kept] === fills[index]) return kept;
    const { y0, y1 } = build.boundsOf(build.locations[index]);
    doubtful.fill(1, y0, y1);
    return -1;
  });
  /** @param {Box} box */
  const hasOtherPixels = (box) => {
    let differs = false;
    for (let y = box.y0; y < box.y1 && !differs; y++) {
      if (!doubtful[y]) continue;
      is.eachRun({ ...box, y0: y, y1: y + 1 }, (owner, x0, x1) => {
        const run = was.runAt(x0, y);
        differs ||= was.owners[run] !== alike[owner] || was.ends[run] < x1;
      });
    }
    return differs;
  };
  const shapes = [...old.shapes, ...look.shapes];
  return (box) =>
    is
      .windows(box)
      .some((part) => hasOtherPixels(part) || shapes.some((it) => reachesInto(it, part)));
}
