// A level's places. Their facts stay in columns, so that a draft of the world is read in a moment.
import { hashOf } from './hash.js';
import { median } from './numbers.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./raster.js').Box} Box */
/** @typedef {import('./renumbering.js').Renumbering} Renumbering */

export const KINDS = ['land', 'impassable', 'sea', 'lake'];
const GROUND_KINDS = 2;

/**
 * @param {number[][]} rows a step to a location's index, one to its sea's, a point from its center
 * @param {number} count @param {number[] | undefined} told the locations, unless they are all
 */
function readPorts(rows, count, told) {
  const [portSea, portX, portY] = [-1, 0, 0].map((none) => new Int32Array(count).fill(none));
  let [index, at] = [0, 0];
  for (const [step, across, x, y] of rows) {
    index += step;
    while ((told ? told[at] : at) < index) at++;
    [portSea[at], portX[at], portY[at]] = [index + across, x, y];
  }
  return { portSea, portX, portY };
}

/**
 * Those of all the places of a level, or of those that a patch tells of.
 * @param {import('./build.js').LevelTable} table @param {number[][]} ports
 * @param {import('./numbers.js').NumberReader} reader
 */
export function readColumns(table, ports, reader) {
  const keys = table.keys ? table.keys.split(' ') : [];
  const count = keys.length;
  let name = '';
  return {
    keys,
    names: table.names.map((own) => (name = own ?? name)),
    values: table.columns.map(({ values }) => values),
    numbers: {
      // In the order of numbers.c.
      id: reader.column(count, true),
      kind: reader.column(count, true),
      parent: reader.column(count, true),
      x: reader.column(count, true),
      y: reader.column(count, true),
      color: reader.column(count),
      labelX: reader.column(count),
      labelY: reader.column(count),
      terrain: reader.column(count),
      elevation: reader.column(count),
      coastal: reader.column(count),
      keyHash: new Int32Array(keys.map(hashOf)),
      ...readPorts(ports, count, table.patch?.told),
    },
  };
}

/** @typedef {ReturnType<typeof readColumns>} PlaceColumns */

/**
 * @param {PlaceColumns} olds @param {PlaceColumns} told
 * @param {Renumbering} own @param {Renumbering | undefined} above
 * @returns {PlaceColumns}
 */
export function patchColumns(olds, told, own, above) {
  const { parent, portSea } = olds.numbers;
  const numbers = {
    ...olds.numbers,
    parent: above?.renumber(parent) ?? parent,
    portSea: own.renumber(portSea),
  };
  for (const name of /** @type {(keyof typeof numbers)[]} */ (Object.keys(numbers)))
    numbers[name] = own.patchNumbers(numbers[name], told.numbers[name]);
  return {
    keys: own.patchList(olds.keys, told.keys),
    names: own.patchList(olds.names, told.names),
    values: olds.values.map((values, i) => own.patchList(values, told.values[i])),
    numbers,
  };
}

/** A place becomes an object when it is first asked for. */
export class PlaceTable {
  /** @type {Map<number, Place>} */
  #made = new Map();
  /** @type {Place[] | undefined} */
  #all;
  /** @type {{first: Int32Array, next: Int32Array} | undefined} Lists of children, ended by -1. */
  #members;

  /**
   * @param {Build} build @param {number} level @param {PlaceColumns} columns
   * @param {Int32Array} pixels @param {[number, string][]} origins
   */
  constructor(build, level, { keys, names, values, numbers }, pixels, origins) {
    this.build = build;
    this.level = level;
    this.count = keys.length;
    this.keys = keys;
    this.names = names;
    this.values = values;
    this.numbers = numbers;
    this.pixels = pixels;
    this.origins = new Map(origins);
  }

  /** @param {number} index of a place that is there */
  at(index) {
    let place = this.#made.get(index);
    if (!place) this.#made.set(index, (place = new Place(this, index)));
    return place;
  }

  /** @param {number} index or -1 */
  atOrNone(index) {
    return index >= 0 && index < this.count ? this.at(index) : undefined;
  }

  /** All of them, which costs more than a stroke may. */
  get places() {
    return (this.#all ??= this.keys.map((_, index) => this.at(index)));
  }

  /** @param {string} key @returns {number} or -1 */
  indexOf(key) {
    const { keys } = this;
    let low = 0;
    for (let high = keys.length; low < high;) {
      const middle = (low + high) >> 1;
      if (keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return keys[low] === key ? low : -1;
  }

  /** @param {string} key */
  get(key) {
    return this.atOrNone(this.indexOf(key));
  }

  /** @param {string} key */
  has(key) {
    return this.indexOf(key) >= 0;
  }

  /** @param {number} index */
  kindOf(index) {
    return KINDS[this.numbers.kind[index]];
  }

  /** @param {number} index */
  isGround(index) {
    return this.numbers.kind[index] < GROUND_KINDS;
  }

  /** @param {number} index */
  terrainOf(index) {
    const terrain = this.numbers.terrain[index];
    return terrain < 0 ? '' : (this.build.terrains[terrain] ?? '');
  }

  #listMembers() {
    const { parent } = this.build.byKey[this.level - 1].numbers;
    const first = new Int32Array(this.count).fill(-1);
    const next = new Int32Array(parent.length);
    for (let child = parent.length - 1; child >= 0; child--) {
      next[child] = first[parent[child]];
      first[parent[child]] = child;
    }
    return { first, next };
  }

  /** Their indexes in the level below. @param {number} index */
  membersOf(index) {
    if (!this.level) return [];
    const { first, next } = (this.#members ??= this.#listMembers());
    const members = [];
    for (let child = first[index]; child >= 0; child = next[child]) members.push(child);
    return members;
  }

  /**
   * How many pixels wide the median place of a kind is.
   * @param {string} kind @param {Int32Array} sizes room for a number for each place
   */
  usualSpan(kind, sizes) {
    const code = KINDS.indexOf(kind);
    const { width, height } = this.build.raster;
    const { pixels, count, numbers } = this;
    const kinds = numbers.kind;
    let found = 0;
    for (let i = 0; i < count; i++) {
      if (kinds[i] === code) sizes[found++] = pixels[i];
    }
    return Math.sqrt(found ? median(sizes.subarray(0, found)) : width * height);
  }
}

export class Place {
  #table;
  /** @type {Place[] | undefined} */
  #neighbors;
  /** @type {Set<Place> | undefined} */
  #neighborSet;
  /** @type {Place[] | undefined} */
  #children;

  /** @param {PlaceTable} table @param {number} index */
  constructor(table, index) {
    this.#table = table;
    this.build = table.build;
    this.level = table.level;
    this.index = index;
    this.key = table.keys[index];
  }

  get name() {
    return this.#table.names[this.index];
  }

  get id() {
    return this.#table.numbers.id[this.index] >>> 0;
  }

  get kind() {
    return this.#table.kindOf(this.index);
  }

  get isGround() {
    return this.#table.isGround(this.index);
  }

  get x() {
    return this.#table.numbers.x[this.index];
  }

  get y() {
    return this.#table.numbers.y[this.index];
  }

  get color() {
    return this.#table.numbers.color[this.index];
  }

  get pixels() {
    return this.#table.pixels[this.index];
  }

  get origin() {
    return this.#table.origins.get(this.index) ?? '';
  }

  get labelX() {
    return this.x + this.#table.numbers.labelX[this.index];
  }

  get labelY() {
    return this.y + this.#table.numbers.labelY[this.index];
  }

  get terrain() {
    return this.#table.terrainOf(this.index);
  }

  get elevation() {
    return this.#table.numbers.elevation[this.index];
  }

  get isCoastal() {
    return this.#table.numbers.coastal[this.index] === 1;
  }

  /** @returns {Place | undefined} */
  get parent() {
    return this.build.byKey[this.level + 1]?.atOrNone(this.#table.numbers.parent[this.index]);
  }

  /** @returns {Place[]} */
  get children() {
    const below = this.build.byKey[this.level - 1];
    return (this.#children ??= this.#table.membersOf(this.index).map((index) => below.at(index)));
  }

  get title() {
    return this.name || this.key;
  }

  /** The places of its level that it shares a border with. @returns {Place[]} */
  get neighbors() {
    return (this.#neighbors ??= this.build.neighborsOf(this));
  }

  /** @param {Place} other */
  touches(other) {
    return (this.#neighborSet ??= new Set(this.neighbors)).has(other);
  }

  /** @returns {import('./build.js').Way | undefined} */
  get port() {
    const { index, x, y } = this;
    const { portSea, portX, portY } = this.#table.numbers;
    const to = this.#table.atOrNone(portSea[index]);
    return to && { from: this, to, points: [{ x: x + portX[index], y: y + portY[index] }] };
  }

  /** The other ends of its straits, bridges and canals. @returns {Place[]} */
  get acrossStraits() {
    if (this.level) return [];
    return this.build.ways.across(this.index).map((index) => this.#table.at(index));
  }

  /** Its parent, and so on to the top. @returns {Place[]} */
  get ancestors() {
    return this.parent ? [this.parent, ...this.parent.ancestors] : [];
  }

  /** Where it crosses the seam, x1 passes the canvas's width. @returns {Box} */
  get box() {
    const { raster, holders } = this.build;
    const holder = holders[this.level];
    const half = raster.width / 2;
    const west = { x0: Infinity, x1: -Infinity };
    const east = { ...west };
    let y0 = Infinity;
    let y1 = 0;
    raster.eachRun(this.build.boundsOf(this), (owner, x0, x1, y) => {
      if (holder[owner] !== this.index) return;
      const side = x0 < half ? west : east;
      side.x0 = Math.min(side.x0, x0);
      side.x1 = Math.max(side.x1, x1);
      y0 = Math.min(y0, y);
      y1 = y + 1;
    });
    if (!y1) return { x0: this.x, y0: this.y, x1: this.x + 1, y1: this.y + 1 };
    const x0 = Math.min(west.x0, east.x0);
    const x1 = Math.max(west.x1, east.x1);
    const across = west.x1 + raster.width;
    const isSplit = raster.wrap && x0 === west.x0 && x1 === east.x1 && across - east.x0 < x1 - x0;
    return isSplit ? { x0: east.x0, y0, x1: across, y1 } : { x0, y0, x1, y1 };
  }
}
