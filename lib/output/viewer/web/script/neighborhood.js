// Which places touch, found when it is first asked for.

/** @typedef {import('./build.js').Place} Place */

// What a row across one location costs, against one across the map.
const SHORT_ROW = 1 / 16;

/** @param {Place} group a place above the locations */
function neighborsOfGroup(group) {
  const found = new Set(group.children.flatMap((child) => child.neighbors).map((p) => p.parent));
  return [...found].flatMap((other) => (other && other !== group ? [other] : []));
}

/** A card asks for a few places, and a coloring for all. So each way has its own search. */
export class Neighborhood {
  #build;
  #rowsSearched = 0;
  /** @type {Place[][] | undefined} */
  #all;

  /** @param {import('./build.js').Build} build */
  constructor(build) {
    this.#build = build;
  }

  /** @param {Place} place @returns {Place[]} */
  of(place) {
    if (this.#rowsSearched < this.#build.raster.height) return this.#findAround(place);
    this.#all ??= this.#findAll();
    return place.level ? neighborsOfGroup(place) : this.#all[place.index];
  }

  /** @param {Place} place */
  #findAround(place) {
    const { raster, places, holders } = this.#build;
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
    /** @type {Set<Place>} */
    const found = new Set();
    this.#rowsSearched += (y1 - y0) * (level ? 1 : SHORT_ROW);
    raster.eachEdge(box, (a, b) => {
      if ((holder[a] === index) !== (holder[b] === index))
        found.add(places[level][holder[a] + holder[b] - index]);
    });
    return [...found];
  }

  #findAll() {
    const { raster, locations } = this.#build;
    /** @type {Place[][]} */
    const all = locations.map(() => []);
    const lastSeen = new Int32Array(locations.length).fill(-1);
    raster.eachEdge(raster.whole, (a, b) => {
      if (lastSeen[a] === b || lastSeen[b] === a) return;
      lastSeen[a] = b;
      if (!all[a].includes(locations[b])) {
        all[a].push(locations[b]);
        all[b].push(locations[a]);
      }
    });
    return all;
  }
}
