// One build: its places on every level, and its pixels.
import { Neighborhood, neighborsOfGroup } from './neighborhood.js';
import { Raster } from './raster.js';

/** @typedef {import('./raster.js').Box} Box */

/**
 * Columns, as tables.c writes them. From `id` to `y` a number is the step from the one before it,
 * and a null name repeats the one before it. From `former` on they are empty in a draft.
 * @typedef {object} LevelTable
 * @property {string[]} key
 * @property {(string | null)[]} name
 * @property {number[]} id
 * @property {number[]} kind
 * @property {number[]} parent
 * @property {number[]} x
 * @property {number[]} y
 * @property {[string, string, number][]} former key, status, and the heir's index or -1
 * @property {[number, string][]} origins
 * @property {number[]} labelX from the center
 * @property {number[]} labelY
 * @property {number[]} terrain
 * @property {number[]} elevation
 * @property {number[]} coastal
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
 * @property {string} colors six digits to a location
 * @property {string[]} terrains
 * @property {boolean} hasElevation
 * @property {Knowledge} knows
 * @property {[string, number, number][]} warnings name, level and index
 * @property {Record<string, number[][]>} links by type; for readWays(), as are the next two
 * @property {number[][]} straits
 * @property {number[][]} ports
 * @property {number[]} through for each strait, the location that it crosses, or -1
 * @property {LevelTable[]} levels
 * @typedef {OwnTables & import('./raster.js').Extent} Tables
 */

/** @typedef {{level: number, key: string, status: string, heir: Place | undefined}} Former */

/** @typedef {{from: Place, to: Place, points: {x: number, y: number}[]}} Way */

/** @typedef {{from: Place, to: Place, type: string}} TypedWay */

/** @typedef {{name: string, place: Place}} Warning */

/** @typedef {{name: string, type: string, valueOf: (place: Place) => string | undefined}} Column */

export const LEVELS = ['location', 'province', 'area', 'region', 'subcontinent', 'continent'];
export const KINDS = ['land', 'impassable', 'sea', 'lake'];

export class Place {
  name = '';
  id = 0;
  kind = KINDS[0];
  isGround = true;
  x = 0;
  y = 0;
  color = 0;
  pixels = 0;
  origin = '';
  labelX = 0;
  labelY = 0;
  terrain = '';
  elevation = 0;
  isCoastal = false;
  /** @type {Place | undefined} */
  parent;
  /** @type {Place[]} */
  children = [];
  /** @type {Place[] | undefined} */
  #neighbors;

  /** @param {Build} build @param {number} level @param {number} index @param {string} key */
  constructor(build, level, index, key) {
    this.build = build;
    this.level = level;
    this.index = index;
    this.key = key;
  }

  get title() {
    return this.name || this.key;
  }

  /** The places of its level that it shares a border with. @returns {Place[]} */
  get neighbors() {
    return (this.#neighbors ??= this.build.neighborsOf(this));
  }

  /** The other ends of its straits, bridges and canals. */
  get acrossStraits() {
    return this.build.straits.flatMap(({ from, to }) =>
      from === this ? [to] : to === this ? [from] : [],
    );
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
    const rows = this.level ? raster.whole : this.build.rowsOf(this);
    raster.eachRun(rows, (owner, x0, x1, y) => {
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

/** @param {number[]} steps */
function summed(steps) {
  let sum = 0;
  return steps.map((step) => (sum += step));
}

/** @param {Build} build @param {number} level @param {LevelTable} table @param {Place[]} above */
function readPlaces(build, level, table, above) {
  const columns = [table.id, table.kind, table.parent, table.x, table.y];
  const [id, kind, parent, x, y] = columns.map(summed);
  let name = '';
  const places = table.key.map((key, i) => {
    const place = new Place(build, level, i, key);
    place.name = name = table.name[i] ?? name;
    place.id = id[i];
    place.kind = KINDS[kind[i]];
    place.isGround = place.kind === 'land' || place.kind === 'impassable';
    place.x = x[i];
    place.y = y[i];
    place.labelX = x[i] + (table.labelX[i] ?? 0);
    place.labelY = y[i] + (table.labelY[i] ?? 0);
    place.terrain = build.terrains[table.terrain[i] ?? -1] ?? '';
    place.elevation = table.elevation[i] ?? 0;
    place.isCoastal = table.coastal[i] === 1;
    place.parent = above[parent[i]];
    place.parent?.children.push(place);
    return place;
  });
  for (const [index, origin] of table.origins) places[index].origin = origin;
  return places;
}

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

export class Build {
  /** @type {Place[][]} By level, as are the next four. A map may have no continents. */
  places = [];
  /** @type {Map<string, Place>[]} */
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
  #tops;
  #bottoms;
  /** @type {Map<number, string>} */
  #linkTypes = new Map();

  /** @param {Tables} tables @param {Uint8Array} rows */
  constructor(tables, rows) {
    this.name = tables.name;
    this.revision = tables.revision;
    this.terrains = tables.terrains;
    this.hasElevation = tables.hasElevation;
    this.knows = tables.knows;
    this.columns = tables.levels.map(readColumns);
    this.raster = new Raster(tables, rows);
    const levels = tables.levels.filter((table) => table.key.length);
    for (let level = levels.length - 1; level >= 0; level--) {
      this.places.unshift(readPlaces(this, level, levels[level], this.places[0] ?? []));
    }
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
    this.warnings = tables.warnings.map(([name, level, i]) => ({
      name,
      place: this.places[level][i],
    }));
    this.ports = readWays(this.locations, tables.ports);
    this.#index(tables);
    this.#tops = new Int32Array(this.locations.length).fill(tables.height);
    this.#bottoms = new Int32Array(this.locations.length);
    this.#measure();
  }

  /** @param {Tables} tables */
  #index(tables) {
    for (const place of this.locations) {
      place.color = parseInt(tables.colors.slice(6 * place.index, 6 * place.index + 6), 16);
    }
    tables.levels.forEach((table, level) => {
      const places = this.places[level] ?? [];
      this.byKey.push(new Map(places.map((place) => [place.key, place])));
      this.formers.push(new Map());
      for (const [key, status, heir] of table.former) {
        this.formers[level].set(key, { level, key, status, heir: places[heir] });
      }
    });
    let holding = this.locations;
    while (this.holders.length < this.places.length) {
      this.holders.push(new Int32Array(holding.map((place) => place.index)));
      holding = holding.map((place) => place.parent ?? place);
    }
  }

  #measure() {
    const pixels = new Int32Array(this.locations.length);
    const tops = this.#tops;
    const bottoms = this.#bottoms;
    this.raster.eachRun(this.raster.whole, (owner, x0, x1, y) => {
      pixels[owner] += x1 - x0;
      tops[owner] = Math.min(tops[owner], y);
      bottoms[owner] = y + 1;
    });
    for (const place of this.locations) place.pixels = pixels[place.index];
    for (const places of this.places) {
      for (const place of places) {
        if (place.parent) place.parent.pixels += place.pixels;
      }
      /** @param {string} kind */
      const span = (kind) => {
        const alike = places.filter((place) => place.kind === kind).map((place) => place.pixels);
        const sizes = new Int32Array(alike).sort();
        return Math.sqrt(sizes[sizes.length >> 1] ?? this.raster.width * this.raster.height);
      };
      this.spans.push({ ground: span('land'), water: span('sea') });
    }
  }

  /** @param {Place} place @returns {Place[]} */
  neighborsOf(place) {
    return place.level ? neighborsOfGroup(place) : this.#neighborhood.of(place);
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
    return other === this ? [] : undefined;
  }

  /**
   * The whole rows that a location lies in.
   * @param {Place} location
   * @returns {Box}
   */
  rowsOf({ index }) {
    return { x0: 0, y0: this.#tops[index], x1: this.raster.width, y1: this.#bottoms[index] };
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
