// Paints one tile from the runs, pixel by pixel, so that it needs no GPU and no canvas of the map's
// size. Borders follow the pixels' sides: what shows is what the game gets.
import { PASSED_COLOR, blend } from './colors.js';
import { modulo, runAt } from './raster.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./shapes.js').Shape} Shape */
/** @typedef {import('./raster.js').Raster} Raster */
/** @typedef {{width: number, opacity: number}} Pen Its width is in the screen's own pixels. */

/**
 * @typedef {object} Look All that decides how the map is painted.
 * @property {Build} build
 * @property {Int32Array} fills for each location, as 0xrrggbb
 * @property {import('./colors.js').Coloring} coloring
 * @property {boolean} hasLinks
 * @property {Shape[]} shapes
 * @property {number} density the screen's own pixels to a CSS pixel
 */

export const TILE = 256;
export const BACKDROP = 0xe7e3da;
const BORDER_INK = 0x382e2c;
const WATER_INK = 0x2c628f;
export const RIVER_INK = 0x1f8ae0;
const HATCH_GAP = 6;
const SPAN_STEPS = 4; // to a doubling

// By level: the width in CSS pixels when far and when near, and the opacity.
const BORDER_PENS = [
  [0.7, 1, 0.3],
  [0.8, 1.2, 0.56],
  [0.8, 1.8, 0.66],
  [0.9, 2.6, 0.78],
  [1.3, 3.2, 0.85],
  [1.5, 3.8, 0.9],
];
export const WIDEST_PEN = 6;

// From this scale up, lines sit on whole pixels of the screen.
const SNAP_SCALE = 4;

/**
 * How far `value` has gone from `from` to `to`.
 * @param {number} value
 * @param {number} from
 * @param {number} to
 */
const ramp = (value, from, to) => Math.min(Math.max((value - from) / (to - from), 0), 1);

/**
 * In coarse steps, or one stroke would change every border of the map by a shade.
 * @param {Build} build
 */
export function roughSpans({ spans }) {
  /** @param {number} span */
  const rough = (span) => 2 ** (Math.round(Math.log2(span) * SPAN_STEPS) / SPAN_STEPS);
  return spans.map(({ ground, water }) => ({ ground: rough(ground), water: rough(water) }));
}

/**
 * A level's borders fade in once its places are large enough to tell apart.
 * @param {Look} look
 * @param {number} zoom
 */
function pensFor({ build, coloring: { level: stressed }, density }, zoom) {
  const spans = roughSpans(build);
  const nearness = ramp(Math.log2(zoom * spans[0].ground), 2, 6.5);
  /** @param {'ground' | 'water'} side @param {number} strength */
  const pens = (side, strength) =>
    spans.map((span, level) => {
      const [far, near, opacity] = BORDER_PENS[side === 'ground' ? level : Math.min(level, 2)];
      const size = zoom * span[side];
      const shown =
        level === stressed ? ramp(size, 1, 10) : ramp(size, side === 'ground' ? 5 : 9, 24);
      return {
        width: (far + (near - far) * nearness) * density,
        opacity: opacity * shown * strength,
      };
    });
  const coast = { width: (0.7 + 0.9 * nearness) * density, opacity: 0.65 + 0.25 * nearness };
  const river = { width: (0.8 + 2 * nearness) * density, opacity: 0.9 };
  return { river, ground: pens('ground', 1), water: pens('water', 0.5), coast };
}

export class Painter {
  image = new ImageData(TILE, TILE);
  #colors = new Int32Array(TILE * TILE);
  #inks = [0, 1, 2].map(() => new Float32Array(TILE * TILE));
  #left = 0;
  #top = 0;
  #scale = 1;

  /**
   * @param {Look} look
   * @param {number} scale the tile's pixels to one of the map
   * @param {number} column @param {number} row
   * @param {boolean} hasLines
   */
  paint(look, scale, column, row, hasLines) {
    this.#left = column * TILE;
    this.#top = row * TILE;
    this.#scale = scale;
    this.#fill(look);
    if (hasLines) {
      this.#drawBorders(look);
      for (const shape of look.shapes) this.#drawOutline(shape, look.density);
    }
    const bytes = new DataView(this.image.data.buffer);
    const colors = this.#colors;
    for (let i = 0; i < colors.length; i++) bytes.setInt32(4 * i, (colors[i] << 8) | 0xff);
    return this.image;
  }

  /** @param {Raster} raster @param {number} margin in the tile's pixels */
  #windows(raster, margin) {
    const [x0, x1] = [-margin, TILE + margin].map((side) => (this.#left + side) / this.#scale);
    const [y0, y1] = [-margin, TILE + margin].map((side) => (this.#top + side) / this.#scale);
    return raster.windows({ x0, y0, x1, y1 });
  }

  /** @param {Look} look */
  #fill({ build: { raster, locations }, fills, coloring: { rival, isPlain }, density }) {
    const colors = this.#colors.fill(BACKDROP);
    const scale = this.#scale;
    const gap = Math.round(HATCH_GAP * density);
    const hatching = isPlain ? 0 : 0.08 + 0.14 * ramp(scale / density, 0.2, 2);
    const other = rival?.raster ?? raster;
    for (const { x0, x1, y0, y1, shift } of this.#windows(raster, 0)) {
      /** @param {number} x */
      const columnOf = (x) =>
        Math.min(Math.max(Math.round((x + shift) * scale) - this.#left, 0), TILE);
      for (let line = 0; line < TILE; line++) {
        const y = Math.floor((this.#top + line + 0.5) / scale);
        if (y < y0 || y >= y1) continue;
        const slant = modulo(this.#left + this.#top + line, gap);
        const [row, otherRow] = [raster.rows[y], other.rows[y]];
        let [run, otherRun, at] = [runAt(row, x0), runAt(otherRow, x0), columnOf(x0)];
        for (let x = x0; x < x1;) {
          const owner = raster.locationOf[row.slots[run]];
          const hasPassed =
            rival &&
            rival.own[owner] >= 0 &&
            rival.own[owner] !== rival.others[other.locationOf[otherRow.slots[otherRun]]];
          const color = hasPassed ? PASSED_COLOR : fills[owner];
          const stripe =
            locations.kindOf(owner) === 'impassable' ? blend(color, BORDER_INK, hatching) : color;
          x = Math.min(row.ends[run], otherRow.ends[otherRun]);
          if (row.ends[run] === x) run++;
          if (otherRow.ends[otherRun] === x) otherRun++;
          for (const stop = columnOf(x); at < stop; at++) {
            colors[line * TILE + at] =
              stripe === color || (at + slant) % gap >= density ? color : stripe;
          }
        }
      }
    }
  }

  /** @param {Look} look */
  #drawBorders(look) {
    const { build } = look;
    const { raster, holders, locations } = build;
    const pens = pensFor(look, this.#scale / look.density);
    const hasRivers = look.hasLinks && build.hasRivers;
    const [dry, wet, flowing] = this.#inks;
    for (const { shift, ...box } of this.#windows(raster, WIDEST_PEN * look.density)) {
      raster.eachEdge(box, (a, b, x, y, east, south) => {
        const isGround = locations.isGround(a);
        if (isGround !== locations.isGround(b)) {
          this.#stroke(wet, pens.coast, x + shift, y, east, south);
          return;
        }
        let level = 0;
        while (level + 1 < holders.length && holders[level + 1][a] !== holders[level + 1][b])
          level++;
        const pen = (isGround ? pens.ground : pens.water)[level];
        if (pen.opacity) this.#stroke(isGround ? dry : wet, pen, x + shift, y, east, south);
        if (hasRivers && isGround && build.linkBetween({ index: a }, { index: b }) === 'river') {
          this.#stroke(flowing, pens.river, x + shift, y, east, south);
        }
      });
    }
    this.#print(dry, BORDER_INK);
    this.#print(wet, WATER_INK);
    if (hasRivers) this.#print(flowing, RIVER_INK);
  }

  /** @param {Shape} shape @param {number} density */
  #drawOutline({ build: { raster }, covers, top, bottom, color, width }, density) {
    const [halo, line] = this.#inks;
    const haloPen = { width: (width + 2.5) * density, opacity: 0.9 };
    const linePen = { width: width * density, opacity: 1 };
    let isSeen = false;
    for (const box of this.#windows(raster, WIDEST_PEN * density)) {
      const [y0, y1] = [Math.max(box.y0, top), Math.min(box.y1, bottom + 1)];
      if (y0 >= y1) continue;
      raster.eachEdge({ ...box, y0, y1 }, (a, b, x, y, east, south) => {
        if (covers[a] === covers[b]) return;
        this.#stroke(halo, haloPen, x + box.shift, y, east, south);
        this.#stroke(line, linePen, x + box.shift, y, east, south);
        isSeen = true;
      });
    }
    if (isSeen) {
      this.#print(halo, 0xffffff);
      this.#print(line, color);
    }
  }

  /**
   * Each pixel gains ink by the part of it that the line covers, so sides far shorter than a pixel
   * add up to a smooth line.
   * @param {Float32Array} ink @param {Pen} pen
   * @param {number} x @param {number} y @param {number} east @param {number} south
   */
  #stroke(ink, { width, opacity }, x, y, east, south) {
    const scale = this.#scale;
    let x0 = x * scale - this.#left;
    let y0 = y * scale - this.#top;
    let x1 = x0 + east * scale;
    let y1 = y0 + south * scale;
    if (scale >= SNAP_SCALE) {
      const whole = Math.round(width);
      const back = whole >> 1;
      x0 = Math.round(x * scale) - this.#left - back;
      y0 = Math.round(y * scale) - this.#top - back;
      x1 = Math.round((x + east) * scale) - this.#left - back + whole;
      y1 = Math.round((y + south) * scale) - this.#top - back + whole;
    } else if (east) {
      y0 -= width / 2;
      y1 += width / 2;
    } else {
      x0 -= width / 2;
      x1 += width / 2;
    }
    for (let row = Math.max(Math.floor(y0), 0); row < y1 && row < TILE; row++) {
      const strength = (Math.min(y1, row + 1) - Math.max(y0, row)) * opacity;
      for (let column = Math.max(Math.floor(x0), 0); column < x1 && column < TILE; column++) {
        const at = row * TILE + column;
        const added = (Math.min(x1, column + 1) - Math.max(x0, column)) * strength;
        ink[at] = Math.max(ink[at], Math.min(ink[at] + added, opacity));
      }
    }
  }

  /**
   * Moves the ink to the tile.
   * @param {Float32Array} ink
   * @param {number} color
   */
  #print(ink, color) {
    const colors = this.#colors;
    for (let i = 0; i < ink.length; i++) {
      if (ink[i] > 0) colors[i] = blend(colors[i], color, ink[i]);
    }
    ink.fill(0);
  }
}
