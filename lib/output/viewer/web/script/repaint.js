// Which parts of the map another look changes, so that a click or a stroke repaints only those.
import { roughSpans } from './painter.js';
import { runAt } from './raster.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./painter.js').Look} Look */
/** @typedef {import('./raster.js').Box} Box */
/** @typedef {import('./shapes.js').Shape} Shape */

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
    hasLinks && build.hasRivers,
  ]);
}

/**
 * Whether they differ at most in single places.
 * @param {Look} a @param {Look} b
 */
const haveOneStyle = (a, b) => !a.coloring.rival && !b.coloring.rival && styleOf(a) === styleOf(b);

/**
 * For each location, the old one that has the same key, kind and ancestors, or -1.
 * @param {Build} old @param {Build} build
 */
function keptLocations(old, build) {
  let kept = new Int32Array(0);
  for (let level = build.levels.length - 1; level >= 0; level--) {
    const [olds, news, keptAbove] = [old.byKey[level], build.byKey[level], kept];
    const [was, is] = [olds.numbers, news.numbers];
    kept = new Int32Array(news.count).fill(-1);
    // Both are in the order of their keys.
    for (let at = 0, index = 0; at < olds.count && index < news.count;) {
      if (olds.keys[at] === news.keys[index]) {
        const hasMoved = keptAbove.length > 0 && keptAbove[is.parent[index]] !== was.parent[at];
        if (was.kind[at] === is.kind[index] && !hasMoved) kept[index] = at;
        at++;
        index++;
      } else if (olds.keys[at] < news.keys[index]) at++;
      else index++;
    }
  }
  return kept;
}

/**
 * The locations at either end of a river crossing that only one of the two builds has.
 * @param {Build} old @param {Build} build @param {Int32Array} kept
 */
function besideOtherRivers(old, build, kept) {
  /** @param {Build} own @param {Build} other @param {Int32Array} twins */
  const lone = (own, other, twins) =>
    own.ways.all.flatMap(({ from, to, type }) => {
      if (type !== 'river') return [];
      const [a, b] = [twins[from], twins[to]];
      const isInBoth = a >= 0 && b >= 0 && other.linkBetween({ index: a }, { index: b }) === type;
      return isInBoth ? [] : [from, to];
    });
  const newOf = new Int32Array(old.locations.count).fill(-1);
  kept.forEach((was, index) => was >= 0 && (newOf[was] = index));
  return [...lone(build, old, kept), ...lone(old, build, newOf).map((was) => newOf[was])];
}

/**
 * Whether they go round the same locations in the same inks. The pixels of those are compared apart.
 * @param {Look} old @param {Look} look @param {Int32Array} kept
 */
function haveSameShapes(old, look, kept) {
  /** @param {Shape} was @param {Shape} is */
  const isSame = (was, is) => {
    const isOwn = was.build === old.build && is.build === look.build;
    return (
      (isOwn || was.build === is.build) &&
      was.color === is.color &&
      was.width === is.width &&
      was.locations.length === is.locations.length &&
      is.locations.every((index) => was.covers[isOwn ? kept[index] : index])
    );
  };
  return (
    old.shapes.length === look.shapes.length &&
    old.shapes.every((shape, i) => isSame(shape, look.shapes[i]))
  );
}

/** @param {Shape} shape @param {Box} box */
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
  for (const y of rows) doubtful[y] = 1;
  const alike = keptLocations(old.build, build);
  const shapes = haveSameShapes(old, look, alike) ? [] : [...old.shapes, ...look.shapes];
  if (look.hasLinks && build.hasRivers && old.build !== build) {
    for (const index of besideOtherRivers(old.build, build, alike)) {
      if (index >= 0) alike[index] = -1;
    }
  }
  for (let index = 0; index < alike.length; index++) {
    if (alike[index] >= 0 && old.fills[alike[index]] === fills[index]) continue;
    const { y0, y1 } = build.boundsOf({ index, level: 0 });
    doubtful.fill(1, y0, y1);
    alike[index] = -1;
  }
  /** @param {Box} box */
  const hasOtherPixels = (box) => {
    let differs = false;
    for (let y = box.y0; y < box.y1 && !differs; y++) {
      if (!doubtful[y]) continue;
      is.eachRun({ ...box, y0: y, y1: y + 1 }, (owner, x0, x1) => {
        const { ends, slots } = was.rows[y];
        const run = runAt(was.rows[y], x0);
        differs ||= was.locationOf[slots[run]] !== alike[owner] || ends[run] < x1;
      });
    }
    return differs;
  };
  return (box) =>
    is
      .windows(box)
      .some((part) => hasOtherPixels(part) || shapes.some((it) => reachesInto(it, part)));
}
