// One build: its places on every level, and its pixels.
import { hashWith } from './hash.js';
import { Neighborhood } from './neighborhood.js';
import { NumberReader } from './numbers.js';
import { PlaceTable, patchColumns, readColumns } from './place.js';
import { Raster } from './raster.js';
import { Renumbering } from './renumbering.js';
import { Ways } from './ways.js';

/** @typedef {import('./place.js').Place} Place */
/** @typedef {import('./raster.js').Box} Box */

/**
 * As tables.c writes it. In a patch, keys, names and values are only of the places that it tells.
 * @typedef {object} LevelTable
 * @property {string} keys in their order, with a space between two
 * @property {(string | null)[]} names null repeats the one before it
 * @property {[string, string, number][]} former key, status, and the heir's index or -1
 * @property {[number, string][]} origins
 * @property {{name: string, type: string, values: (string | null)[]}[]} columns
 * @property {import('./renumbering.js').LevelPatch} [patch]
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
 * @property {Record<string, number[][]>} links by type; for Ways, as are the straits
 * @property {number[][]} straits
 * @property {number[][]} ports
 * @property {number[]} through for each strait, the location that it crosses, or -1
 * @property {LevelTable[]} levels
 * @property {number[]} [rows] of a patch: those that it tells
 * @typedef {OwnTables & import('./raster.js').Extent} Tables
 */

/** @typedef {{level: number, key: string, status: string, heir: Place | undefined}} Former */

/** @typedef {{from: Place, to: Place, points: {x: number, y: number}[], through?: Place}} Way */

/** @typedef {{name: string, place: Place, at: {x: number, y: number}}} Warning */

/** @typedef {{name: string, type: string, valueOf: (place: {index: number}) => string | undefined}} Column */

export const LEVELS = ['location', 'province', 'area', 'region', 'subcontinent', 'continent'];

/** @param {LevelTable} table @param {PlaceTable} places @returns {Column[]} */
function dataColumnsOf(table, { values }) {
  return table.columns.map(({ name, type }, column) => ({
    name,
    type,
    valueOf: (place) => values[column][place.index] ?? undefined,
  }));
}

/** @param {Build} build @param {number} level @param {LevelTable['former']} rows */
function readFormers({ byKey }, level, rows) {
  return new Map(
    rows.map(([key, status, heir]) => [
      key,
      { level, key, status, heir: byKey[level].atOrNone(heir) },
    ]),
  );
}

/** @param {Int32Array} table @param {Int32Array} indexes */
function lookUp(table, indexes) {
  const found = new Int32Array(indexes.length);
  for (let i = 0; i < indexes.length; i++) found[i] = table[indexes[i]];
  return found;
}

export class Build {
  /** @type {PlaceTable[]} By level, as are the next four. */
  byKey = [];
  /** @type {PlaceTable[]} Those that have places. A map may have no continents. */
  levels = [];
  /** @type {Map<string, Former>[]} */
  formers = [];
  /** @type {Int32Array[]} For each location, the index of the place that holds it. */
  holders = [];
  /** @type {{ground: number, water: number}[]} How many pixels wide a usual place is. */
  spans = [];
  #neighborhood = new Neighborhood(this);
  /** @type {Int32Array} x0, y0, x1 and y1 around each location. A patch only widens them. */
  #bounds;
  /** @type {Int32Array} */
  #rowHashes;

  /**
   * @param {Tables} tables @param {Uint8Array} bytes
   * @param {Build} [base] the build that they patch, which stays as it is
   */
  constructor(tables, bytes, base) {
    const numbers = new NumberReader(bytes);
    const changes = tables.levels.flatMap(({ patch }, level) =>
      base && patch ? new Renumbering(base.byKey[level].count, patch) : [],
    );
    this.name = tables.name;
    this.revision = tables.revision;
    this.terrains = tables.terrains;
    this.hasElevation = tables.hasElevation;
    this.knows = tables.knows;
    this.byKey = tables.levels.map((table, level) => {
      const told = readColumns(table, level ? [] : tables.ports, numbers);
      const columns = base
        ? patchColumns(base.byKey[level], told, changes[level], changes[level + 1])
        : told;
      const pixels =
        base && !level
          ? changes[0].carry(base.locations.pixels)
          : new Int32Array(columns.keys.length);
      return new PlaceTable(this, level, columns, pixels, table.origins);
    });
    this.levels = this.byKey.filter(({ count }) => count);
    this.locations = this.byKey[0];
    this.columns = tables.levels.map((table, level) => dataColumnsOf(table, this.byKey[level]));
    this.formers = tables.levels.map(({ former }, level) => readFormers(this, level, former));
    const rows = tables.rows ?? [...Array(tables.height).keys()];
    const kept = base && {
      rows: base.raster.rows,
      locationOf: changes[0].renumber(base.raster.locationOf),
    };
    /** @type {Raster} */
    this.raster = new Raster(tables, rows, numbers, this.locations.count, kept);
    this.#bounds = base
      ? changes[0].carry(base.#bounds, 4)
      : new Int32Array(4 * this.locations.count);
    this.#rowHashes = base ? base.#rowHashes.slice() : new Int32Array(tables.height);
    for (const y of rows) this.#measureRow(y, kept?.rows[y]);
    this.#sumLevels();
    this.hasRivers = tables.links.river.length > 0;
    /** @type {Ways} */
    this.ways = new Ways(this.locations, tables);
    /** @type {Warning[]} */
    this.warnings = tables.warnings.map(([name, level, i, x, y]) => ({
      name,
      place: this.byKey[level].at(i),
      at: { x, y },
    }));
  }

  /** @param {number} y @param {import('./raster.js').Row | undefined} replaced */
  #measureRow(y, replaced) {
    const { rows, locationOf } = this.raster;
    const { ends, slots } = rows[y];
    const { pixels, numbers } = this.locations;
    const bounds = this.#bounds;
    for (let x = 0, run = 0; replaced && run < replaced.ends.length; x = replaced.ends[run++]) {
      const owner = locationOf[replaced.slots[run]];
      if (owner >= 0) pixels[owner] -= replaced.ends[run] - x;
    }
    let hash = 0;
    for (let x = 0, run = 0; run < ends.length; x = ends[run++]) {
      const owner = locationOf[slots[run]];
      const at = 4 * owner;
      const isFirst = !bounds[at + 3];
      if (isFirst || x < bounds[at]) bounds[at] = x;
      if (isFirst || y < bounds[at + 1]) bounds[at + 1] = y;
      bounds[at + 2] = Math.max(bounds[at + 2], ends[run]);
      bounds[at + 3] = Math.max(bounds[at + 3], y + 1);
      pixels[owner] += ends[run] - x;
      hash = hashWith(hash + ends[run], numbers.keyHash[owner]);
    }
    this.#rowHashes[y] = hash;
  }

  #sumLevels() {
    const own = new Int32Array(this.locations.count);
    for (let i = 0; i < own.length; i++) own[i] = i;
    this.holders.push(own);
    for (let level = 1; level < this.levels.length; level++) {
      const { numbers, pixels } = this.byKey[level - 1];
      const { parent } = numbers;
      const sums = this.byKey[level].pixels;
      for (let i = 0; i < parent.length; i++) sums[parent[i]] += pixels[i];
      this.holders.push(lookUp(parent, this.holders[level - 1]));
    }
    const sizes = new Int32Array(own.length);
    this.spans = this.levels.map((places) => ({
      ground: places.usualSpan('land', sizes),
      water: places.usualSpan('sea', sizes),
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
   * @returns {number[] | undefined}
   */
  changedSince(other) {
    const [own, others] = [this.#rowHashes, other.#rowHashes];
    if (own.length !== others.length) return undefined;
    const rows = [];
    for (let y = 0; y < own.length; y++) {
      if (own[y] !== others[y]) rows.push(y);
    }
    return rows;
  }

  /**
   * A box of the canvas that holds a place. Unlike `place.box`, it knows nothing of the seam.
   * @param {{index: number, level: number}} place
   * @returns {Box}
   */
  boundsOf({ index, level }) {
    const box = { x0: this.raster.width, y0: this.raster.height, x1: 0, y1: 0 };
    let held = [index];
    for (let above = level; above > 0; above--)
      held = held.flatMap((group) => this.byKey[above].membersOf(group));
    for (const location of held) {
      box.x0 = Math.min(box.x0, this.#bounds[4 * location]);
      box.y0 = Math.min(box.y0, this.#bounds[4 * location + 1]);
      box.x1 = Math.max(box.x1, this.#bounds[4 * location + 2]);
      box.y1 = Math.max(box.y1, this.#bounds[4 * location + 3]);
    }
    return box;
  }

  /** @param {number} x @param {number} y @returns {Place | undefined} */
  placeAt(x, y, level = 0) {
    return this.levels[level]?.atOrNone(this.holders[level][this.raster.at(x, y)] ?? -1);
  }

  /**
   * The type of their link, where that does not follow from their kinds.
   * @param {{index: number}} a a location
   * @param {{index: number}} b
   */
  linkBetween(a, b) {
    return this.ways.typeOf(this.ways.pairOf(a.index, b.index));
  }

  /**
   * This build's place of the same level and key.
   * @param {{level: number, key: string}} place
   */
  twinOf({ level, key }) {
    return this.byKey[level].get(key);
  }
}
