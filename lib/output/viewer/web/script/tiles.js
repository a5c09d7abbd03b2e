// Covers the screen with tiles. At rest they are painted at the screen's exact scale. While the
// scale changes, those of the nearest power of two are stretched, so that they can be used again.
import { contextOf, cssColor, make } from './dom.js';
import { BACKDROP, Painter, TILE, WIDEST_PEN } from './painter.js';
import { differenceOf } from './repaint.js';

/** @typedef {import('./painter.js').Look} Look */
/** @typedef {import('./raster.js').Box} Box */
/** @typedef {{scale: number, left: number, top: number}} Frame In the screen's own pixels. */

const PAINT_BUDGET_MS = 9;
const SCREENS_KEPT = 6;

export class Tiles {
  #painter = new Painter();
  /** @type {Map<string, {tile: HTMLCanvasElement, box: Box}>} The longest unused comes first. */
  #cache = new Map();
  /** @type {HTMLCanvasElement[]} */
  #spare = [];
  /** @type {Look | undefined} */
  #look;
  #lastWholeScale = 0;

  /**
   * @param {CanvasRenderingContext2D} context @param {Look} look @param {Frame} frame
   * @param {boolean} isZooming
   * @returns {boolean} false if it is to be called again
   */
  draw(context, look, frame, isZooming) {
    // Stand-ins would make a flip between two looks flicker.
    const isFresh = look !== this.#look;
    if (isFresh) this.#changeTo(look);
    const scale = isZooming ? 2 ** Math.round(Math.log2(frame.scale)) : frame.scale;
    const slots = this.#slots(context.canvas, frame, scale);
    const deadline = isFresh ? Infinity : performance.now() + PAINT_BUDGET_MS;
    const missing = slots.filter((slot) => !this.#cache.has(slot.name));
    for (let slot; performance.now() < deadline && (slot = missing.shift());)
      this.#paint(look, slot, true);
    if (missing.length) this.#drawStandIns(context, look, frame);
    else this.#lastWholeScale = scale;
    this.#show(context, slots);
    this.#trim(context.canvas);
    return !missing.length;
  }

  /** Keeps the tiles that would be painted the same. @param {Look} look */
  #changeTo(look) {
    const differs = this.#look && differenceOf(this.#look, look);
    for (const [name, { tile, box }] of this.#cache) {
      if (!differs?.(box)) continue;
      this.#cache.delete(name);
      this.#spare.push(tile);
    }
    this.#look = look;
  }

  /** @param {CanvasRenderingContext2D} context @param {Look} look @param {Frame} frame */
  #drawStandIns(context, look, frame) {
    context.fillStyle = cssColor(BACKDROP);
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    const rough = this.#slots(
      context.canvas,
      frame,
      2 ** (Math.floor(Math.log2(frame.scale)) - 2),
      'rough',
    );
    for (const slot of rough) {
      if (!this.#cache.has(slot.name)) this.#paint(look, slot, false);
    }
    this.#show(context, rough);
    if (this.#lastWholeScale < 4 * frame.scale) {
      this.#show(context, this.#slots(context.canvas, frame, this.#lastWholeScale));
    }
  }

  /**
   * The tiles of one scale that the screen shows, from its middle outwards.
   * @param {HTMLCanvasElement} screen @param {Frame} frame @param {number} scale
   */
  #slots({ width, height }, frame, scale, series = '') {
    const side = (TILE * frame.scale) / scale;
    const slots = [];
    for (let row = Math.floor(frame.top / side); row * side < frame.top + height; row++) {
      for (
        let column = Math.floor(frame.left / side);
        column * side < frame.left + width;
        column++
      ) {
        const [x0, x1] = [column, column + 1].map((edge) => Math.round(edge * side) - frame.left);
        const [y0, y1] = [row, row + 1].map((edge) => Math.round(edge * side) - frame.top);
        const distance = Math.hypot(x0 + x1 - width, y0 + y1 - height);
        slots.push({
          name: `${series} ${scale} ${column} ${row}`,
          scale,
          column,
          row,
          x0,
          y0,
          x1,
          y1,
          distance,
        });
      }
    }
    return slots.sort((a, b) => a.distance - b.distance);
  }

  /**
   * @param {Look} look @param {{name: string, scale: number, column: number, row: number}} slot
   * @param {boolean} hasLines
   */
  #paint(look, { name, scale, column, row }, hasLines) {
    const tile =
      this.#spare.pop() ?? Object.assign(make('canvas', ''), { width: TILE, height: TILE });
    const image = this.#painter.paint(look, scale, column, row, hasLines);
    contextOf(tile, { alpha: false }).putImageData(image, 0, 0);
    // All of the map that has a say in it: lines reach in, and a border needs the pixel beyond.
    const margin = (WIDEST_PEN * look.density) / scale + 1;
    const [x0, y0] = [column, row].map((edge) => (edge * TILE) / scale - margin);
    const [x1, y1] = [x0, y0].map((start) => start + TILE / scale + 2 * margin);
    this.#cache.set(name, { tile, box: { x0, y0, x1, y1 } });
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {({name: string} & Box)[]} slots
   */
  #show(context, slots) {
    for (const { name, x0, y0, x1, y1 } of slots) {
      const cached = this.#cache.get(name);
      if (!cached) continue;
      this.#cache.delete(name);
      this.#cache.set(name, cached);
      context.drawImage(cached.tile, x0, y0, x1 - x0, y1 - y0);
    }
  }

  /** @param {HTMLCanvasElement} screen */
  #trim({ width, height }) {
    const most = SCREENS_KEPT * (width / TILE + 1) * (height / TILE + 1);
    for (const [name, { tile }] of this.#cache) {
      if (this.#cache.size <= most) break;
      this.#cache.delete(name);
      this.#spare.push(tile);
    }
  }
}
