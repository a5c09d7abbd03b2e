// The places that are outlined on the map.
import { blend } from './colors.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./build.js').Place} Place */
/** @typedef {{place: Place, color: number, width: number}} Outline In any build of this size. */

/**
 * @typedef {object} Shape Places that are outlined as one.
 * @property {Build} build
 * @property {Uint8Array} covers 1 for each location in it
 * @property {number[]} locations the same, as a list
 * @property {number} top the first row of the map that it lies in
 * @property {number} bottom the row after the last
 * @property {number} count of places
 * @property {number} color
 * @property {number} width
 */

// A tint is pale, since a deep one would turn warm colors to mud.
const TINT_PALENESS = 0.62;
const TINT_STRENGTH = 0.62;

/** @param {Place} place @param {Shape} shape */
function cover(place, shape) {
  for (const child of place.children) cover(child, shape);
  if (place.level || shape.covers[place.index]) return;
  const { y0, y1 } = place.build.boundsOf(place);
  shape.covers[place.index] = 1;
  shape.locations.push(place.index);
  shape.top = Math.min(shape.top, y0);
  shape.bottom = Math.max(shape.bottom, y1);
}

/**
 * Merges the outlines of each ink, so that a thousand are painted as fast as one.
 * @param {Outline[]} outlines
 */
export function shapesOf(outlines) {
  /** @type {Shape[]} */
  const shapes = [];
  for (const { place, color, width } of outlines) {
    const { build } = place;
    let shape = shapes.find((it) => it.build === build && it.color === color && it.width === width);
    if (!shape) {
      const covers = new Uint8Array(build.locations.count);
      shape = { build, covers, locations: [], top: Infinity, bottom: 0, count: 0, color, width };
      shapes.push(shape);
    }
    cover(place, shape);
    shape.count++;
  }
  return shapes;
}

/**
 * Tints the shapes of several places, whose outline alone does not tell inside from outside.
 * @param {Int32Array} fills @param {Build} build @param {Shape[]} shapes
 */
export function tinted(fills, build, shapes) {
  let shown = fills;
  for (const { covers, color } of shapes.filter((it) => it.count > 1 && it.build === build)) {
    const tint = blend(color, 0xffffff, TINT_PALENESS);
    shown = shown.map((fill, i) => (covers[i] ? blend(fill, tint, TINT_STRENGTH) : fill));
  }
  return shown;
}
