// Which places of one level are the same in two builds.

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./build.js').Place} Place */

/** @param {Place} place */
const idAndColor = ({ id, color }) => `${id} ${color}`;

export class Matching {
  /** @type {Place[]} Those whose keys only the older build has. */
  retired = [];
  /** @type {Place[]} Those whose keys only the newer one has. */
  issued = [];
  #after;
  #formerTwins;

  /** @param {Build} before @param {Build} after @param {number} level */
  constructor(before, after, level) {
    this.#after = after;
    this.olds = before.places[level] ?? [];
    this.news = after.places[level] ?? [];
    /** For each old place, the index of the same one in the newer build, or -1. */
    this.twins = new Int32Array(this.olds.length).fill(-1);
    this.#formerTwins = new Int32Array(this.news.length).fill(-1);
    this.#matchKeys();
    this.#matchIds();
  }

  /** @param {Place} old @param {Place} now */
  #pair(old, now) {
    this.twins[old.index] = now.index;
    this.#formerTwins[now.index] = old.index;
  }

  // Both are in the order of their keys, so a twin mostly comes right after the last one.
  #matchKeys() {
    let next = 0;
    for (const old of this.olds) {
      const now = this.news[next]?.key === old.key ? this.news[next] : this.#after.twinOf(old);
      if (now) {
        this.#pair(old, now);
        next = now.index + 1;
      } else {
        this.retired.push(old);
      }
    }
    this.issued = this.news.filter(({ index }) => this.#formerTwins[index] < 0);
  }

  // As in mapc diff, a rekeyed place is known by the id and the color that it kept.
  #matchIds() {
    const gone = new Map(this.retired.map((old) => [idAndColor(old), old]));
    for (const now of this.issued) {
      const old = now.id && gone.get(idAndColor(now));
      if (old) this.#pair(old, now);
    }
  }

  /** @param {Place} place of either build @returns {Place | undefined} */
  counterpartOf(place) {
    const isNewer = place.build === this.#after;
    const twin = (isNewer ? this.#formerTwins : this.twins)[place.index];
    return twin < 0 ? undefined : (isNewer ? this.olds : this.news)[twin];
  }

  /**
   * Whether the ledger says so too. Two branches may give one id to two places.
   * @param {Place} place of either build
   */
  isRekeyed(place) {
    const other = this.counterpartOf(place);
    if (!other || other.key === place.key) return false;
    const [old, now] = place.build === this.#after ? [other, place] : [place, other];
    return this.#after.formers[old.level].get(old.key)?.heir === now;
  }
}
