// Carries what is known of a level's places over to a map that came as a patch: see patch.c.

/**
 * Each list rises.
 * @typedef {object} LevelPatch
 * @property {number[]} dropped old indexes, of the keys that are gone
 * @property {number[]} added new indexes, of the keys that have come
 * @property {number[]} told those too, and all others that differ
 */

export class Renumbering {
  /** @type {{old: number, now: number, length: number}[]} Of places that stay side by side. */
  #spans = [];

  /** @param {number} oldCount @param {LevelPatch} patch */
  constructor(oldCount, { dropped, added, told }) {
    this.count = oldCount - dropped.length + added.length;
    this.told = told;
    this.isIdentity = !dropped.length && !added.length;
    /** For each old place. -1 if its key is gone. */
    this.newOf = new Int32Array(oldCount).fill(-1);
    for (let old = 0, now = 0, gone = 0, come = 0; old < oldCount;) {
      if (dropped[gone] === old) [old, gone] = [old + 1, gone + 1];
      else if (added[come] === now) [now, come] = [now + 1, come + 1];
      else {
        const length = Math.min((dropped[gone] ?? oldCount) - old, (added[come] ?? Infinity) - now);
        this.#spans.push({ old, now, length });
        for (const end = old + length; old < end;) this.newOf[old++] = now++;
      }
    }
  }

  /**
   * A copy by the new indexes, with zeroes for the places that have come.
   * @param {Int32Array} olds @param {number} width how many numbers each place has
   */
  carry(olds, width = 1) {
    const numbers = new Int32Array(this.count * width);
    for (const { old, now, length } of this.#spans)
      numbers.set(olds.subarray(old * width, (old + length) * width), now * width);
    return numbers;
  }

  /**
   * Indexes of this level, where -1 stands for none.
   * @param {Int32Array<ArrayBuffer>} indexes
   */
  renumber(indexes) {
    if (this.isIdentity) return indexes;
    const { newOf } = this;
    const renumbered = new Int32Array(indexes.length);
    for (let i = 0; i < indexes.length; i++)
      renumbered[i] = indexes[i] < 0 ? -1 : newOf[indexes[i]];
    return renumbered;
  }

  /** @template Item @param {ArrayLike<Item>} olds @param {ArrayLike<Item>} news */
  #keepsAll(olds, news) {
    return this.isIdentity && this.told.every((index, i) => olds[index] === news[i]);
  }

  /**
   * A column that does not change is shared.
   * @param {Int32Array<ArrayBuffer>} olds @param {Int32Array} news of the places that are told
   */
  patchNumbers(olds, news) {
    if (this.#keepsAll(olds, news)) return olds;
    const numbers = this.carry(olds);
    this.told.forEach((index, i) => (numbers[index] = news[i]));
    return numbers;
  }

  /** @template Item @param {Item[]} olds @param {Item[]} news @returns {Item[]} */
  patchList(olds, news) {
    if (this.#keepsAll(olds, news)) return olds;
    const items = new Array(this.count);
    for (const { old, now, length } of this.#spans) {
      for (let i = 0; i < length; i++) items[now + i] = olds[old + i];
    }
    this.told.forEach((index, i) => (items[index] = news[i]));
    return items;
  }
}
