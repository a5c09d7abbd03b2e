// Which places touch, found when it is first asked for.

/** @typedef {import('./build.js').Place} Place */

// What a row across one location costs, against one across the map.
const SHORT_ROW = 1 / 16;

/** A card asks for a few places, and a coloring for all. So each way has its own search. */
export class Neighborhood {
  #build;
  #rowsSearched = 0;
  /** @type {Place[][][]} By level. */
  #all = [];

  /** @param {import('./build.js').Build} build */
  constructor(build) {
    this.#build = build;
  }

  /** @param {Place} place @returns {Place[]} */
  of(place) {
    if (this.#rowsSearched < this.#build.raster.height) return this.#findAround(place);
    return (this.#all[place.level] ??= this.#findAll(place.level))[place.index];
  }

  /** @param {Place} place */
  #findAround(place) {
    const { raster, byKey, holders } = this.#build;
    const { index, level } = place;
    const holder = holders[level];
    const { x0, y0, x1, y1 } = this.#build.boundsOf(place);
    // A border is found from the pixel west or south of it.
    const box = {
      x0: Math.max(x0 - 1, 0),
      y0,
      x1: raster.wrap && !x0 ? raster.width : x1,
      y1: Math.min(y1 + 1, raster.height),
    };
    /** @type {Set<number>} */
    const found = new Set();
    this.#rowsSearched += (y1 - y0) * (level ? 1 : SHORT_ROW);
    raster.eachEdge(box, (a, b) => {
      if ((holder[a] === index) !== (holder[b] === index)) found.add(holder[a] + holder[b] - index);
    });
    return [...found].map((other) => byKey[level].at(other));
  }

  /** @param {number} level */
  #findAll(level) {
    const { raster } = this.#build;
    const [places, holder] = [this.#build.byKey[level].places, this.#build.holders[level]];
    /** @type {Place[][]} */
    const all = places.map(() => []);
    const lastSeen = new Int32Array(places.length).fill(-1);
    raster.eachEdge(raster.whole, (first, second) => {
      const a = holder[first];
      const b = holder[second];
      if (a === b || lastSeen[a] === b || lastSeen[b] === a) return;
      lastSeen[a] = b;
      // A sea may have a hundred thousand islands, so the shorter list is searched.
      const isKnown =
        all[a].length < all[b].length ? all[a].includes(places[b]) : all[b].includes(places[a]);
      if (!isKnown) {
        all[a].push(places[b]);
        all[b].push(places[a]);
      }
    });
    return all;
  }
}
