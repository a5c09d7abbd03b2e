// Which places the tools work on. They are of one level, and the viewer holds them: the first as
// the selected one and, if there are more, all as the marked ones.
import { LEVELS } from '../build.js';
import { contextOf } from '../dom.js';
import { announce } from '../toast.js';

/** @typedef {import('../build.js').Place} Place */
/** @typedef {import('../gestures.js').Point} Point */
/** @typedef {'replace' | 'add' | 'remove' | 'toggle'} Blend How a pick meets what is selected. */

/** @param {Place} place @param {number} level @returns {Place[]} */
export function placesAtLevel(place, level) {
  if (level >= place.level) return [place, ...place.ancestors].filter((it) => it.level === level);
  return place.children.flatMap((child) => placesAtLevel(child, level));
}

/** @param {MouseEvent | KeyboardEvent} event @returns {Blend | undefined} */
export const blendHeld = ({ shiftKey, ctrlKey, metaKey, altKey }) =>
  altKey ? 'remove' : shiftKey || ctrlKey || metaKey ? 'toggle' : undefined;

export class Selector {
  level = 0;
  /** @type {Blend} For a touch screen, which has no key to hold. */
  blend = 'replace';

  /** @param {import('../viewer.js').Viewer} viewer */
  constructor(viewer) {
    this.viewer = viewer;
    viewer.on('change', () => {
      if (viewer.marked.length && !this.#isInMarked()) viewer.mark([]);
    });
    viewer.on('load', () => (this.level = Math.min(this.level, viewer.after.levels.length - 1)));
  }

  // A search or a link selects one place, without a word to us.
  #isInMarked() {
    const { selected, marked, after } = this.viewer;
    const first = selected && after.twinOf(selected);
    return marked.length > 1 && Boolean(first && marked.includes(first));
  }

  /** Those that the draft has. @returns {Place[]} */
  get places() {
    const { selected, marked, after } = this.viewer;
    const first = selected && after.twinOf(selected);
    if (!first) return [];
    return this.#isInMarked() ? [first, ...marked.filter((place) => place !== first)] : [first];
  }

  /** @param {Place[]} places @param {Blend} blend */
  choose(places, blend = 'replace') {
    const chosen = new Set(blend === 'replace' ? [] : this.places);
    for (const place of places) {
      if (blend === 'remove' || (blend === 'toggle' && chosen.has(place))) chosen.delete(place);
      else chosen.add(place);
    }
    const all = [...chosen];
    this.viewer.select(all[0]);
    this.viewer.mark(all.length > 1 ? all : []);
  }

  /**
   * What is selected goes along, to its parents or to all its members.
   * @param {number} level
   */
  setLevel(level) {
    this.level = level;
    this.choose(this.places.flatMap((place) => placesAtLevel(place, level)));
  }

  /** @param {Blend} blend */
  levelFor(blend) {
    return (blend !== 'replace' ? this.viewer.selected?.level : undefined) ?? this.level;
  }

  /** @param {Point} point of the map @param {Blend} blend */
  pick({ x, y }, blend) {
    const place = this.viewer.after.placeAt(x, y, this.levelFor(blend));
    this.choose(place ? [place] : [], blend);
  }

  /**
   * A place of another level stands for its members, or its parent.
   * @param {Place} place @param {Blend} blend
   */
  include(place, blend) {
    const places = placesAtLevel(place, this.places[0]?.level ?? place.level);
    this.choose(places, blend === 'toggle' && places.length > 1 ? 'add' : blend);
  }

  /**
   * Takes the places whose middle is in the loop, the largest first.
   * @param {Point[]} loop @param {Blend} blend
   */
  lasso(loop, blend) {
    const { after, stage } = this.viewer;
    const path = new Path2D();
    const box = { x0: Infinity, y0: Infinity, x1: -Infinity, y1: -Infinity };
    for (const { x, y } of loop) {
      path.lineTo(x, y);
      Object.assign(box, { x0: Math.min(box.x0, x), x1: Math.max(box.x1, x) });
      Object.assign(box, { y0: Math.min(box.y0, y), y1: Math.max(box.y1, y) });
    }
    const context = contextOf(stage.canvas);
    const windows = after.raster.windows(box);
    const level = this.levelFor(blend);
    const inside = after.byKey[level].places.filter(({ labelX: x, labelY: y }) =>
      windows.some(
        ({ x0, y0, x1, y1, shift }) =>
          x >= x0 &&
          x < x1 &&
          y >= y0 &&
          y < y1 &&
          context.isPointInPath(path, x + shift + 0.5, y + 0.5),
      ),
    );
    if (!inside.length) announce(`The lasso holds the middle of no ${LEVELS[level]}.`);
    inside.sort((a, b) => Number(b.isGround) - Number(a.isGround) || b.pixels - a.pixels);
    this.choose(inside, blend === 'toggle' ? 'add' : blend);
  }
}
