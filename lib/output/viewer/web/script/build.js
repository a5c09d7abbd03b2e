// One build: its places on every level, and its pixels.
import { hashOf, hashWith } from './hash.js';
import { Neighborhood } from './neighborhood.js';
import { NumberReader } from './numbers.js';
import { PlaceTable } from './place.js';
import { Raster } from './raster.js';

/** @typedef {import('./place.js').Place} Place */
/** @typedef {import('./raster.js').Box} Box */

/**
 * As tables.c writes it.
 * @typedef {object} LevelTable
 * @property {string} keys in their order, with a space between two
 * @property {(string | null)[]} names null repeats the one before it
 * @property {[string, string, number][]} former key, status, and the heir's index or -1
 * @property {[number, string][]} origins
 * @property {{name: string, type: string, values: (string | null)[]}[]} columns
 */

/**
 * What a build can tell. What it cannot is empty, and is not to be compared.
 * @typedef {object} Knowledge
 * @property {boolean} links all straits, river crossings and ports
 * @property {boolean} handLinks at least the links that the designer set
 * @property {boolean} warnings
 * @property {boolean} data
 * @property {boolean} heirs
 */

/**
 * @typedef {object} OwnTables
 * @property {string} name
 * @property {{number: number, id: string}} [revision] a draft has none
 * @property {string[]} terrains
 * @property {boolean} hasElevation
 * @property {Knowledge} knows
 * @property {[string, number, number, number, number][]} warnings name, level, index, x and y
 * @property {Record<string, number[][]>} links by type; for readWays(), as are the next two
 * @property {number[][]} straits
 * @property {number[][]} ports
 * @property {number[]} through for each strait, the location that it crosses, or -1
 * @property {LevelTable[]} levels
 * @typedef {OwnTables & import('./raster.js').Extent} Tables
 */

/** @typedef {{level: number, key: string, status: string, heir: Place | undefined}} Former */

/** @typedef {{from: Place, to: Place, points: {x: number, y: number}[], through?: Place}} Way */

/** @typedef {{from: Place, to: Place, type: string}} TypedWay */

/** @typedef {{name: string, place: Place, at: {x: number, y: number}}} Warning */

/** @typedef {{name: string, type: string, valueOf: (place: Place) => string | undefined}} Column */

export const LEVELS = ['location', 'province', 'area', 'region', 'subcontinent', 'continent'];

/**
 * @param {Place[]} locations
 * @param {number[][]} rows a step to one end's index, one to the other's, points from its center
 * @returns {Way[]}
 */
function readWays(locations, rows) {
  let index = 0;
  return rows.map(([step, across, ...offsets]) => {
    const from = locations[(index += step)];
    const points = [];
    for (let i = 0; i < offsets.length; i += 2)
      points.push({ x: from.x + offsets[i], y: from.y + offsets[i + 1] });
    return { from, to: locations[index + across], points };
  });
}

/** @param {LevelTable} table @returns {Column[]} */
function readColumns(table) {
  return table.columns.map(({ name, type, values }) => ({
    name,
    type,
    valueOf: (place) => values[place.index] ?? undefined,
  }));
}

/** @param {Build} build @param {number} level @param {LevelTable['former']} rows */
function readFormers({ byKey }, level, rows) {
  return new Map(
    rows.map(([key, status, heir]) => [
      key,
      { level, key, status, heir: byKey[level].places[heir] },
    ]),
  );
}

export class Build {
  /** @type {Place[][]} By level, as are the next four. A map may have no continents. */
  places = [];
  /** @type {PlaceTable[]} */
  byKey = [];
  /** @type {Map<string, Former>[]} */
  formers = [];
  /** @type {Int32Array[]} For each location, the index of the place that holds it. */
  holders = [];
  /** @type {{ground: number, water: number}[]} How many pixels wide a usual place is. */
  spans = [];
  /** @type {TypedWay[]} Every link whose type does not follow from the kinds of its ends. */
  ways = [];
  #neighborhood = new Neighborhood(this);
  /** x0, y0, x1 and y1 of each location. */
  #bounds;
  #rowHashes;
  /** @type {Map<number, string>} */
  #linkTypes = new Map();

  /** @param {Tables} tables @param {Uint8Array} bytes */
  constructor(tables, bytes) {
    const numbers = new NumberReader(bytes);
    this.name = tables.name;
    this.revision = tables.revision;
    this.terrains = tables.terrains;
    this.hasElevation = tables.hasElevation;
    this.knows = tables.knows;
    this.columns = tables.levels.map(readColumns);
    this.byKey = tables.levels.map((table, level) => new PlaceTable(this, level, table, numbers));
    this.raster = new Raster(tables, numbers);
    this.places = this.byKey.map(({ places }) => places).filter(({ length }) => length);
    this.locations = this.places[0];
    for (const [type, pairs] of Object.entries(tables.links)) {
      for (const { from, to } of readWays(this.locations, pairs)) {
        this.#linkTypes.set(this.#pairOf(from, to), type);
        this.ways.push({ from, to, type });
      }
    }
    this.hasRivers = tables.links.river.length > 0;
    this.straits = readWays(this.locations, tables.straits).map((strait, i) => ({
      ...strait,
      through: /** @type {Place | undefined} */ (this.locations[tables.through[i]]),
    }));
    for (const { from, to } of this.straits) {
      if (!this.linkBetween(from, to)) this.ways.push({ from, to, type: 'strait' });
    }
    /** @type {Warning[]} */
    this.warnings = tables.warnings.map(([name, level, i, x, y]) => ({
      name,
      place: this.places[level][i],
      at: { x, y },
    }));
    this.ports = readWays(this.locations, tables.ports);
    this.formers = tables.levels.map(({ former }, level) => readFormers(this, level, former));
    this.#bounds = new Int32Array(4 * this.locations.length);
    this.#rowHashes = new Int32Array(tables.height);
    this.#measureLocations();
    this.#sumLevels();
  }

  #measureLocations() {
    const { ends, owners, rowStart, height } = this.raster;
    const { pixels } = this.byKey[0];
    const bounds = this.#bounds;
    const keyHashes = new Int32Array(this.locations.length);
    for (const { index, key } of this.locations) keyHashes[index] = hashOf(key);
    for (let y = 0; y < height; y++) {
      let hash = 0;
      for (let x = 0, run = rowStart[y]; run < rowStart[y + 1]; x = ends[run++]) {
        const owner = owners[run];
        const at = 4 * owner;
        if (!pixels[owner]) {
          bounds[at] = x;
          bounds[at + 1] = y;
        }
        bounds[at] = Math.min(bounds[at], x);
        bounds[at + 2] = Math.max(bounds[at + 2], ends[run]);
        bounds[at + 3] = y + 1;
        pixels[owner] += ends[run] - x;
        hash = hashWith(hash + ends[run], keyHashes[owner]);
      }
      this.#rowHashes[y] = hash;
    }
  }

  #sumLevels() {
    this.holders.push(new Int32Array(this.locations.length).map((_, index) => index));
    for (let level = 1; level < this.places.length; level++) {
      const { parent, pixels } = this.byKey[level - 1];
      const sums = this.byKey[level].pixels;
      for (let i = 0; i < parent.length; i++) sums[parent[i]] += pixels[i];
      this.holders.push(this.holders[level - 1].map((index) => parent[index]));
    }
    this.spans = this.places.map((_, level) => ({
      ground: this.byKey[level].usualSpan('land'),
      water: this.byKey[level].usualSpan('sea'),
    }));
  }

  /** @param {Place} place @returns {Place[]} */
  neighborsOf(place) {
    return this.#neighborhood.of(place);
  }

  /** @param {Place} place */
  warningsOf(place) {
    return this.warnings.filter((warning) => warning.place === place);
  }

  /**
   * The rows outside which every pixel has the same key in both builds, if that is known.
   * @param {Build} other
   * @returns {{y0: number, y1: number}[] | undefined}
   */
  changedSince(other) {
    const [own, others] = [this.#rowHashes, other.#rowHashes];
    if (own.length !== others.length) return undefined;
    /** @type {{y0: number, y1: number}[]} */
    const ranges = [];
    for (let y = 0; y < own.length; y++) {
      const last = ranges.at(-1);
      if (own[y] === others[y]) continue;
      if (last?.y1 === y) last.y1++;
      else ranges.push({ y0: y, y1: y + 1 });
    }
    return ranges;
  }

  /**
   * The least box of the canvas that holds a place. Unlike `place.box`, it knows nothing of the seam.
   * @param {Place} place
   * @returns {Box}
   */
  boundsOf({ index, level }) {
    const box = { x0: this.raster.width, y0: this.raster.height, x1: 0, y1: 0 };
    /** @param {number} location */
    const add = (location) => {
      box.x0 = Math.min(box.x0, this.#bounds[4 * location]);
      box.y0 = Math.min(box.y0, this.#bounds[4 * location + 1]);
      box.x1 = Math.max(box.x1, this.#bounds[4 * location + 2]);
      box.y1 = Math.max(box.y1, this.#bounds[4 * location + 3]);
    };
    if (level) this.holders[level].forEach((holder, location) => holder === index && add(location));
    else add(index);
    return box;
  }

  /** @param {number} x @param {number} y @returns {Place | undefined} */
  placeAt(x, y, level = 0) {
    return this.places[level]?.[this.holders[level][this.raster.at(x, y)]];
  }

  /**
   * The type of their link, where that does not follow from their kinds.
   * @param {Place} a
   * @param {Place} b
   */
  linkBetween(a, b) {
    return this.#linkTypes.get(this.#pairOf(a, b));
  }

  /** @param {Place} a @param {Place} b */
  #pairOf(a, b) {
    return Math.min(a.index, b.index) * this.locations.length + Math.max(a.index, b.index);
  }

  /**
   * This build's place of the same level and key.
   * @param {{level: number, key: string}} place
   */
  twinOf({ level, key }) {
    return this.byKey[level].get(key);
  }
}
