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

  /** @param {Build} before @param {Build} after @param {number} level */
  constructor(before, after, level) {
    this.#after = after;
    this.olds = before.byKey[level];
    this.news = after.byKey[level];
    /** For each old place, the index of the same one in the newer build, or -1. */
    this.twins = new Int32Array(this.olds.count).fill(-1);
    /** The same, the other way. */
    this.formerTwins = new Int32Array(this.news.count).fill(-1);
    this.#matchKeys();
    /** As `twins`, but only by key. */
    this.keyTwins = this.twins;
    this.#matchIds();
  }

  /** @param {number} old @param {number} now */
  #pair(old, now) {
    this.twins[old] = now;
    this.formerTwins[now] = old;
  }

  // Both are in the order of their keys.
  #matchKeys() {
    const [olds, news] = [this.olds.keys, this.news.keys];
    for (let old = 0, now = 0; old < olds.length || now < news.length;) {
      const hasBoth = old < olds.length && now < news.length;
      if (hasBoth && olds[old] === news[now]) this.#pair(old++, now++);
      else if (hasBoth ? olds[old] < news[now] : old < olds.length)
        this.retired.push(this.olds.at(old++));
      else this.issued.push(this.news.at(now++));
    }
  }

  // As in mapc diff, a rekeyed place is known by the id and the color that it kept.
  #matchIds() {
    const gone = new Map(this.retired.map((old) => [idAndColor(old), old]));
    for (const now of this.issued) {
      const old = now.id && gone.get(idAndColor(now));
      if (!old) continue;
      if (this.twins === this.keyTwins) this.twins = this.twins.slice();
      this.#pair(old.index, now.index);
    }
  }

  /** @param {Place} place of either build @returns {Place | undefined} */
  counterpartOf(place) {
    const isNewer = place.build === this.#after;
    const twin = (isNewer ? this.formerTwins : this.twins)[place.index];
    return (isNewer ? this.olds : this.news).atOrNone(twin);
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
