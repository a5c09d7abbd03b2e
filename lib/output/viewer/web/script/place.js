// A level's places. Their facts stay in columns, so that a draft of the world is read in a moment.

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./raster.js').Box} Box */

export const KINDS = ['land', 'impassable', 'sea', 'lake'];
const GROUND_KINDS = 2;

export class PlaceTable {
  /** @type {Place[][] | undefined} */
  #children;

  /**
   * @param {Build} build @param {number} level @param {import('./build.js').LevelTable} table
   * @param {import('./numbers.js').NumberReader} numbers
   */
  constructor(build, level, table, numbers) {
    const keys = table.keys ? table.keys.split(' ') : [];
    const count = keys.length;
    this.build = build;
    this.level = level;
    this.places = keys.map((key, index) => new Place(this, index, key));
    let name = '';
    this.names = table.names.map((own) => (name = own ?? name));
    this.origins = new Map(table.origins);
    this.pixels = new Int32Array(count);
    // In the order of numbers.c.
    this.id = numbers.column(count, true);
    this.kind = numbers.column(count, true);
    this.parent = numbers.column(count, true);
    this.x = numbers.column(count, true);
    this.y = numbers.column(count, true);
    this.color = numbers.column(count);
    this.labelX = numbers.column(count);
    this.labelY = numbers.column(count);
    this.terrain = numbers.column(count);
    this.elevation = numbers.column(count);
    this.coastal = numbers.column(count);
  }

  /** @param {string} key @returns {Place | undefined} */
  get(key) {
    const { places } = this;
    let low = 0;
    for (let high = places.length; low < high;) {
      const middle = (low + high) >> 1;
      if (places[middle].key < key) low = middle + 1;
      else high = middle;
    }
    return places[low]?.key === key ? places[low] : undefined;
  }

  /** @param {string} key */
  has(key) {
    return this.get(key) !== undefined;
  }

  /** @param {number} index */
  childrenOf(index) {
    if (!this.level) return [];
    if (!this.#children) {
      const below = this.build.byKey[this.level - 1];
      this.#children = this.places.map(() => []);
      for (const child of below.places) this.#children[below.parent[child.index]].push(child);
    }
    return this.#children[index];
  }

  /** How many pixels wide the median place of a kind is. @param {string} kind */
  usualSpan(kind) {
    const code = KINDS.indexOf(kind);
    const { width, height } = this.build.raster;
    const sizes = this.pixels.filter((_, index) => this.kind[index] === code).sort();
    return Math.sqrt(sizes[sizes.length >> 1] ?? width * height);
  }
}

export class Place {
  #table;
  /** @type {Place[] | undefined} */
  #neighbors;

  /** @param {PlaceTable} table @param {number} index @param {string} key */
  constructor(table, index, key) {
    this.#table = table;
    this.build = table.build;
    this.level = table.level;
    this.index = index;
    this.key = key;
  }

  get name() {
    return this.#table.names[this.index];
  }

  get id() {
    return this.#table.id[this.index] >>> 0;
  }

  get kind() {
    return KINDS[this.#table.kind[this.index]];
  }

  get isGround() {
    return this.#table.kind[this.index] < GROUND_KINDS;
  }

  get x() {
    return this.#table.x[this.index];
  }

  get y() {
    return this.#table.y[this.index];
  }

  get color() {
    return this.#table.color[this.index];
  }

  get pixels() {
    return this.#table.pixels[this.index];
  }

  get origin() {
    return this.#table.origins.get(this.index) ?? '';
  }

  get labelX() {
    return this.x + this.#table.labelX[this.index];
  }

  get labelY() {
    return this.y + this.#table.labelY[this.index];
  }

  get terrain() {
    return this.build.terrains[this.#table.terrain[this.index]] ?? '';
  }

  get elevation() {
    return this.#table.elevation[this.index];
  }

  get isCoastal() {
    return this.#table.coastal[this.index] === 1;
  }

  /** @returns {Place | undefined} */
  get parent() {
    return this.build.places[this.level + 1]?.[this.#table.parent[this.index]];
  }

  /** @returns {Place[]} */
  get children() {
    return this.#table.childrenOf(this.index);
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
