// The links whose type does not follow from the kinds of their ends. They stay numbers until one is
// asked for, since every draft brings them all.

/** @typedef {import('./build.js').Way} Way */
/** @typedef {import('./place.js').PlaceTable} PlaceTable */

/**
 * @param {number[][]} rows a step to one end's index, one to the other's, points from its center
 * @param {(from: number, to: number) => void} visit
 */
function eachPair(rows, visit) {
  for (let i = 0, from = 0; i < rows.length; i++) {
    from += rows[i][0];
    visit(from, from + rows[i][1]);
  }
}

export class Ways {
  /** @type {{from: number, to: number, type: string}[]} A strait is left out if it has a type. */
  all = [];
  #locations;
  #rows;
  #through;
  /** @type {Map<number, string>} By pair, as is the next. */
  #types = new Map();
  /** @type {Map<number, number>} */
  #straitOf = new Map();
  /** @type {number[]} By strait, as are the next two. */
  #starts = [];
  /** @type {number[]} */
  #ends = [];
  /** @type {Map<number, Way>} */
  #made = new Map();

  /** @param {PlaceTable} locations @param {import('./build.js').Tables} tables */
  constructor(locations, { links, straits, through }) {
    this.#locations = locations;
    this.#rows = straits;
    this.#through = through;
    for (const [type, rows] of Object.entries(links)) {
      eachPair(rows, (from, to) => {
        this.#types.set(this.pairOf(from, to), type);
        this.all.push({ from, to, type });
      });
    }
    eachPair(straits, (from, to) => {
      const pair = this.pairOf(from, to);
      this.#straitOf.set(pair, this.#starts.length);
      this.#starts.push(from);
      this.#ends.push(to);
      if (!this.#types.has(pair)) this.all.push({ from, to, type: 'strait' });
    });
  }

  /** One number for two locations, in either order. @param {number} a @param {number} b */
  pairOf(a, b) {
    return Math.min(a, b) * this.#locations.count + Math.max(a, b);
  }

  /** None for a strait that was found by itself. @param {number} pair */
  typeOf(pair) {
    return this.#types.get(pair);
  }

  /** The location that their strait crosses, or -1. None if they have no strait. @param {number} pair */
  throughOf(pair) {
    const strait = this.#straitOf.get(pair);
    return strait === undefined ? undefined : (this.#through[strait] ?? -1);
  }

  /** @param {number} pair */
  straitOf(pair) {
    const strait = this.#straitOf.get(pair);
    return strait === undefined ? undefined : this.#strait(strait);
  }

  /** @param {number} strait */
  #strait(strait) {
    let way = this.#made.get(strait);
    if (!way) {
      const locations = this.#locations;
      const row = this.#rows[strait];
      const from = locations.at(this.#starts[strait]);
      const points = [];
      for (let i = 2; i < row.length; i += 2)
        points.push({ x: from.x + row[i], y: from.y + row[i + 1] });
      const through = locations.atOrNone(this.#through[strait]);
      this.#made.set(
        strait,
        (way = { from, to: locations.at(this.#ends[strait]), points, through }),
      );
    }
    return way;
  }

  /** The other ends of a location's straits. @param {number} index */
  across(index) {
    const others = [];
    for (let strait = 0; strait < this.#starts.length; strait++) {
      if (this.#starts[strait] === index) others.push(this.#ends[strait]);
      else if (this.#ends[strait] === index) others.push(this.#starts[strait]);
    }
    return others;
  }

  /** Those with an end in these rows. @param {number} top @param {number} bottom */
  straitsWithin(top, bottom) {
    const { y } = this.#locations.numbers;
    const found = [];
    for (let strait = 0; strait < this.#starts.length; strait++) {
      const row = this.#rows[strait];
      const start = y[this.#starts[strait]] + row[3];
      const end = y[this.#starts[strait]] + row[5];
      if ((start >= top && start <= bottom) || (end >= top && end <= bottom))
        found.push(this.#strait(strait));
    }
    return found;
  }

  /** @param {number} top @param {number} bottom */
  portsWithin(top, bottom) {
    const { y, portSea, portY } = this.#locations.numbers;
    const found = [];
    for (let index = 0; index < portSea.length; index++) {
      const row = y[index] + portY[index];
      const port =
        portSea[index] >= 0 && row >= top && row <= bottom && this.#locations.at(index).port;
      if (port) found.push(port);
    }
    return found;
  }
}
