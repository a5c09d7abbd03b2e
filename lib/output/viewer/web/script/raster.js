// Which location owns each pixel. Rows stay as runs, so memory does not grow with the canvas.
import { signed } from './numbers.js';

/** @typedef {import('./numbers.js').NumberReader} NumberReader */
/** @typedef {{x0: number, y0: number, x1: number, y1: number}} Box The far sides are left out. */
/** @typedef {{width: number, height: number, wrap: boolean, runs: number}} Extent */

// As in numbers.c, which describes the encoding.
const CHOICES = 8;
const FRESH = CHOICES - 1;
const LOOK_BACK = 2;

/**
 * The remainder that is never negative.
 * @param {number} number
 * @param {number} divisor
 */
export const modulo = (number, divisor) => ((number % divisor) + divisor) % divisor;

export class Raster {
  /** @param {Extent} extent @param {NumberReader} numbers */
  constructor({ width, height, wrap, runs }, numbers) {
    this.width = width;
    this.height = height;
    this.wrap = wrap;
    this.rowStart = new Int32Array(height + 1);
    this.ends = new Uint16Array(runs);
    this.owners = new Int32Array(runs);
    this.#decode(numbers);
  }

  /** @param {NumberReader} numbers */
  #decode(numbers) {
    const { rowStart, ends, owners } = this;
    for (let y = 0, run = 0; y < this.height; y++) {
      let expected = rowStart[Math.max(y - 1, 0)];
      let overhead = expected;
      for (let x = 0; x < this.width; x = ends[run++]) {
        const token = numbers.next();
        const amount = Math.floor(token / CHOICES);
        if (token % CHOICES === FRESH) {
          ends[run] = x + amount;
          owners[run] = numbers.next();
          while (overhead < rowStart[y] && ends[overhead] <= ends[run]) overhead++;
          expected = overhead;
        } else {
          const continued = expected + (token % CHOICES) - LOOK_BACK;
          ends[run] = ends[continued] + signed(amount);
          owners[run] = owners[continued];
          expected = continued + 1;
        }
      }
      rowStart[y + 1] = run;
    }
  }

  /** @returns {Box} */
  get whole() {
    return { x0: 0, y0: 0, x1: this.width, y1: this.height };
  }

  /**
   * The run that holds a pixel of the canvas.
   * @param {number} x
   * @param {number} y
   */
  runAt(x, y) {
    let low = this.rowStart[y];
    for (let high = this.rowStart[y + 1] - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (this.ends[middle] <= x) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /**
   * The location at any point, or -1.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    const column = this.wrap ? modulo(Math.floor(x), this.width) : Math.floor(x);
    const isOn = column >= 0 && column < this.width && y >= 0 && y < this.height;
    return isOn ? this.owners[this.runAt(column, Math.floor(y))] : -1;
  }

  /**
   * The parts of the canvas that any box shows, and how far east of the canvas each one appears.
   * @param {Box} box
   * @returns {(Box & {shift: number})[]}
   */
  windows(box) {
    const { width, wrap } = this;
    const y0 = Math.max(Math.floor(box.y0), 0);
    const y1 = Math.min(Math.ceil(box.y1), this.height);
    const found = [];
    const stop = wrap ? box.x1 : 1;
    for (let shift = wrap ? Math.floor(box.x0 / width) * width : 0; shift < stop; shift += width) {
      const x0 = Math.max(Math.floor(box.x0 - shift), 0);
      const x1 = Math.min(Math.ceil(box.x1 - shift), width);
      if (x0 < x1 && y0 < y1) found.push({ x0, y0, x1, y1, shift });
    }
    return found;
  }

  /**
   * @param {Box} box within the canvas
   * @param {(owner: number, x0: number, x1: number, y: number) => void} visit
   */
  eachRun(box, visit) {
    const { ends, owners } = this;
    for (let y = box.y0; y < box.y1; y++) {
      for (let x = box.x0, run = this.runAt(x, y); x < box.x1; x = ends[run++]) {
        visit(owners[run], x, Math.min(ends[run], box.x1), y);
      }
    }
  }

  /**
   * Visits the borders between locations, as lines east or south from a pixel's corner.
   * @param {Box} box within the canvas
   * @param {(a: number, b: number, x: number, y: number, east: number, south: number) => void} visit
   */
  eachEdge(box, visit) {
    const { ends, owners, width } = this;
    for (let y = box.y0, above = this.runAt(box.x0, Math.max(y - 1, 0)); y < box.y1; y++) {
      const first = this.runAt(box.x0, y);
      for (let x = box.x0, run = first; x < box.x1;) {
        const end = Math.min(ends[run], ends[above], box.x1);
        const owner = owners[run];
        if (owner !== owners[above]) visit(owners[above], owner, x, y, end - x, 0);
        if (ends[above] === end) above++;
        if (ends[run] === end) {
          run++;
          const beyond = end < width ? owners[run] : this.wrap ? owners[this.rowStart[y]] : owner;
          if (beyond !== owner) visit(owner, beyond, end, y, 0, 1);
        }
        x = end;
      }
      above = first;
    }
  }

  /**
   * Visits each stretch in which neither raster changes its owner.
   * @param {Raster} other of the same size
   * @param {(own: number, others: number, length: number) => void} visit
   * @param {{y0: number, y1: number}} rows
   */
  eachOverlap(other, visit, { y0, y1 } = this.whole) {
    for (let x = 0, a = this.rowStart[y0], b = other.rowStart[y0]; a < this.rowStart[y1];) {
      const end = Math.min(this.ends[a], other.ends[b]);
      visit(this.owners[a], other.owners[b], end - x);
      if (this.ends[a] === end) a++;
      if (other.ends[b] === end) b++;
      x = end % this.width;
    }
  }
}
