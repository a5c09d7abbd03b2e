// Which location owns each pixel. Rows stay as runs, so memory does not grow with the canvas.
//
// A draft shares the rows that a stroke left alone with the one before it. So a run names its
// location by a slot, which stays the same while the indexes shift.
import { signed } from './numbers.js';

/** @typedef {import('./numbers.js').NumberReader} NumberReader */
/** @typedef {{x0: number, y0: number, x1: number, y1: number}} Box The far sides are left out. */
/** @typedef {{width: number, height: number, wrap: boolean, runs: number}} Extent */
/** @typedef {{ends: Uint16Array, slots: Int32Array}} Row */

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

/**
 * @param {Extent} extent @param {number} count of rows @param {NumberReader} numbers
 * @param {Int32Array} slotOf for each location
 */
function decodeRows({ width, runs }, count, numbers, slotOf) {
  const [ends, slots] = [new Uint16Array(runs), new Int32Array(runs)];
  /** @type {Row[]} */
  const rows = [];
  for (let above = 0, run = 0; rows.length < count;) {
    const first = run;
    let expected = above;
    let overhead = above;
    for (let x = 0; x < width; x = ends[run++]) {
      const token = numbers.next();
      const amount = Math.floor(token / CHOICES);
      if (token % CHOICES === FRESH) {
        ends[run] = x + amount;
        slots[run] = slotOf[numbers.next()];
        while (overhead < first && ends[overhead] <= ends[run]) overhead++;
        expected = overhead;
      } else {
        const continued = expected + (token % CHOICES) - LOOK_BACK;
        ends[run] = ends[continued] + signed(amount);
        slots[run] = slots[continued];
        expected = continued + 1;
      }
    }
    rows.push({ ends: ends.subarray(first, run), slots: slots.subarray(first, run) });
    above = first;
  }
  return rows;
}

/**
 * Gives a slot to each location that has none.
 * @param {Int32Array} known the location of each slot, or -1 @param {number} count of locations
 */
function assignSlots(known, count) {
  const slotOf = new Int32Array(count).fill(-1);
  for (let slot = 0; slot < known.length; slot++) {
    if (known[slot] >= 0) slotOf[known[slot]] = slot;
  }
  let slots = known.length;
  for (let location = 0; location < count; location++) {
    if (slotOf[location] < 0) slotOf[location] = slots++;
  }
  const locationOf = new Int32Array(slots).fill(-1);
  for (let location = 0; location < count; location++) locationOf[slotOf[location]] = location;
  return { slotOf, locationOf };
}

/**
 * The run that holds a pixel.
 * @param {Row} row @param {number} x
 */
export function runAt({ ends }, x) {
  let low = 0;
  for (let high = ends.length - 1; low < high;) {
    const middle = (low + high) >> 1;
    if (ends[middle] <= x) low = middle + 1;
    else high = middle;
  }
  return low;
}

export class Raster {
  /**
   * @param {Extent} extent @param {number[]} told the rows that `numbers` has
   * @param {NumberReader} numbers @param {number} count of locations
   * @param {{rows: Row[], locationOf: Int32Array}} [base] has the other rows
   */
  constructor(extent, told, numbers, count, base) {
    const { slotOf, locationOf } = assignSlots(base?.locationOf ?? new Int32Array(0), count);
    this.width = extent.width;
    this.height = extent.height;
    this.wrap = extent.wrap;
    /** For each slot. */
    this.locationOf = locationOf;
    /** @type {Row[]} */
    this.rows = base?.rows.slice() ?? [];
    decodeRows(extent, told.length, numbers, slotOf).forEach(
      (row, i) => (this.rows[told[i]] = row),
    );
  }

  /** @returns {Box} */
  get whole() {
    return { x0: 0, y0: 0, x1: this.width, y1: this.height };
  }

  /**
   * The location at any point, or -1.
   * @param {number} x
   * @param {number} y
   */
  at(x, y) {
    const column = this.wrap ? modulo(Math.floor(x), this.width) : Math.floor(x);
    const isOn = column >= 0 && column < this.width && y >= 0 && y < this.height;
    if (!isOn) return -1;
    const row = this.rows[Math.floor(y)];
    return this.locationOf[row.slots[runAt(row, column)]];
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
    const { rows, locationOf } = this;
    for (let y = box.y0; y < box.y1; y++) {
      const { ends, slots } = rows[y];
      for (let x = box.x0, run = runAt(rows[y], x); x < box.x1; x = ends[run++]) {
        visit(locationOf[slots[run]], x, Math.min(ends[run], box.x1), y);
      }
    }
  }

  /**
   * Visits the borders between locations, as lines east or south from a pixel's corner.
   * @param {Box} box within the canvas
   * @param {(a: number, b: number, x: number, y: number, east: number, south: number) => void} visit
   */
  eachEdge(box, visit) {
    const { rows, locationOf, width } = this;
    if (box.y0 >= box.y1) return;
    let upper = rows[Math.max(box.y0 - 1, 0)];
    for (let y = box.y0, above = runAt(upper, box.x0); y < box.y1; upper = rows[y++]) {
      const { ends, slots } = rows[y];
      const first = runAt(rows[y], box.x0);
      for (let x = box.x0, run = first; x < box.x1;) {
        const end = Math.min(ends[run], upper.ends[above], box.x1);
        const slot = slots[run];
        if (slot !== upper.slots[above])
          visit(locationOf[upper.slots[above]], locationOf[slot], x, y, end - x, 0);
        if (upper.ends[above] === end) above++;
        if (ends[run] === end) {
          run++;
          const beyond = end < width ? slots[run] : this.wrap ? slots[0] : slot;
          if (beyond !== slot) visit(locationOf[slot], locationOf[beyond], end, y, 0, 1);
        }
        x = end;
      }
      above = first;
    }
  }

  /**
   * Visits each stretch of a row that has one location here, and another than its twin there.
   * @param {Raster} other of the same size @param {number} y
   * @param {Int32Array} twins for each location here, one of the other's, or -1
   * @param {(own: number, others: number, length: number) => void} visit
   */
  eachDifference(other, y, twins, visit) {
    const { ends, slots } = this.rows[y];
    const { ends: otherEnds, slots: otherSlots } = other.rows[y];
    const { locationOf } = this;
    const otherLocationOf = other.locationOf;
    for (let x = 0, a = 0, b = 0; a < ends.length;) {
      const end = Math.min(ends[a], otherEnds[b]);
      const own = locationOf[slots[a]];
      const others = otherLocationOf[otherSlots[b]];
      if (twins[own] !== others) visit(own, others, end - x);
      if (ends[a] === end) a++;
      if (otherEnds[b] === end) b++;
      x = end;
    }
  }
}
