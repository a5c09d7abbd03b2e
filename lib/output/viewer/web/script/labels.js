// Names on the map. A place is labeled while it is large enough for its name and still fits the
// screen. Larger places go first, and a label that would touch another is left out.
import { contextOf, make } from './dom.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./raster.js').Box} Box */
/** @typedef {{canvas: HTMLCanvasElement, width: number, height: number}} Sprite */

const FACE = 'Inter, system-ui, sans-serif';
const KEY_STYLE = {
  font: '10.5px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace',
  size: 11,
  spacing: 0,
};

// By level. `least` and `most` bound the place's width on the screen.
const LABEL_STYLES = [
  { font: `500 11.5px ${FACE}`, size: 12, spacing: 0, least: 30, most: Infinity },
  { font: `500 12px ${FACE}`, size: 12, spacing: 0, least: 44, most: 130 },
  { font: `600 12.5px ${FACE}`, size: 13, spacing: 0.2, least: 36, most: 420 },
  { font: `650 12px ${FACE}`, size: 12, spacing: 1, least: 34, most: 460 },
  { font: `650 13px ${FACE}`, size: 13, spacing: 1.6, least: 60, most: 170 },
  { font: `700 15px ${FACE}`, size: 15, spacing: 3, least: 70, most: 190 },
];
const FIRST_IN_CAPITALS = 3;
const LEAST_FOR_KEY = 68;
const LONGEST_LABEL = 36;
const LABEL_PADDING = 3;
const LABEL_GAP = 6;
const MOST_LABELS = 220;
const MOST_SPRITES = 3000;

/**
 * Whether its name is more than that of its area.
 * @param {Place} place
 */
function hasOwnName({ name, level, parent }) {
  const area = level ? parent : parent?.parent;
  return name !== '' && (level >= 2 || area?.name !== name);
}

/** @param {Place} place @param {boolean} isKey @param {number} density @returns {Sprite} */
function makeSprite(place, isKey, density) {
  const style = isKey ? KEY_STYLE : LABEL_STYLES[place.level];
  const isLoud = place.level >= FIRST_IN_CAPITALS;
  const letters = [...(isKey ? place.key : isLoud ? place.name.toUpperCase() : place.name)];
  const text =
    letters.slice(0, LONGEST_LABEL).join('') + (letters.length > LONGEST_LABEL ? '…' : '');
  const canvas = make('canvas', '');
  const context = contextOf(canvas);
  const setType = () => {
    context.font = place.isGround || isKey ? style.font : `italic 500 12px ${FACE}`;
    context.letterSpacing = `${place.isGround ? style.spacing : 0}px`;
  };
  setType();
  const width = Math.ceil(context.measureText(text).width) + 2 * LABEL_PADDING;
  const height = style.size + 2 * LABEL_PADDING;
  canvas.width = Math.ceil(width * density);
  canvas.height = Math.ceil(height * density);
  setType();
  context.scale(density, density);
  context.textBaseline = 'middle';
  context.lineJoin = 'round';
  context.lineWidth = 3;
  context.strokeStyle = place.isGround ? '#ffffffc8' : '#eaf5fb99';
  context.fillStyle = !place.isGround ? '#285b84' : isKey ? '#574e47' : '#2b2522';
  context.strokeText(text, LABEL_PADDING, height / 2);
  context.fillText(text, LABEL_PADDING, height / 2);
  return { canvas, width, height };
}

/** @param {Box} a @param {Box} b */
const collide = (a, b) =>
  a.x0 < b.x1 + LABEL_GAP && b.x0 < a.x1 + LABEL_GAP && a.y0 < b.y1 && b.y0 < a.y1;

/**
 * At the label point or, if that is taken, a line lower or higher, but still on the place.
 * @param {Place} place @param {Sprite} sprite @param {import('./camera.js').Camera} camera
 * @param {Box[]} taken
 */
function findRoom(place, { width, height }, camera, taken) {
  const x = camera.nearest(place.labelX + 0.5);
  for (const lines of [0, 1.1, -1.1]) {
    const y = place.labelY + 0.5 + (lines * height) / camera.zoom;
    const middle = camera.toScreen(x, y);
    const [x0, y0] = [middle.x - width / 2, middle.y - height / 2];
    const box = { x0, y0, x1: x0 + width, y1: y0 + height };
    const isOnIt = !lines || place.build.placeAt(x, y, place.level) === place;
    if (isOnIt && !taken.some((other) => collide(box, other))) return box;
  }
  return undefined;
}

/**
 * The indexes of those whose label point lies in the rows of a box.
 * @param {import('./place.js').PlaceTable} places @param {number} leastPixels @param {Box} box
 */
function largeInRows({ pixels, numbers: { y, labelY } }, leastPixels, { y0, y1 }) {
  const found = [];
  for (let index = 0; index < pixels.length; index++) {
    const row = y[index] + labelY[index];
    if (row >= y0 && row <= y1 && pixels[index] >= leastPixels) found.push(index);
  }
  return found;
}

/**
 * The places on the screen that have room for a label, in the order in which they get one.
 * @param {import('./build.js').Build} build @param {import('./camera.js').Camera} camera
 */
function candidatesOf(build, camera) {
  const { seen, zoom } = camera;
  const found = [];
  for (const places of build.levels) {
    const { level, numbers } = places;
    const { least, most } = LABEL_STYLES[level];
    for (const index of largeInRows(places, (least / zoom) ** 2, seen)) {
      const x = camera.nearest(numbers.x[index] + numbers.labelX[index]);
      if (x < seen.x0 || x > seen.x1) continue;
      const place = places.at(index);
      const isKey = !hasOwnName(place);
      const span = Math.sqrt(place.pixels) * zoom;
      const room = place.isGround ? span : span / 2;
      if (room < (isKey ? LEAST_FOR_KEY : least) || room > most) continue;
      if (level === 0 || (!isKey && isWorthALabel(place))) found.push({ place, span, isKey });
    }
  }
  return found.sort(
    (a, b) => b.place.level - a.place.level || Number(a.isKey) - Number(b.isKey) || b.span - a.span,
  );
}

export class Labels {
  /** @type {Map<string, Sprite>} By what they look like, so that they serve every build. */
  #sprites = new Map();

  /**
   * @param {CanvasRenderingContext2D} context @param {import('./camera.js').Camera} camera
   * @param {import('./build.js').Build} build @param {number} density
   */
  draw(context, camera, build, density) {
    if (this.#sprites.size > MOST_SPRITES) this.#sprites.clear();
    /** @type {Box[]} */
    const taken = [];
    for (const { place, span, isKey } of candidatesOf(build, camera)) {
      const id = [
        density,
        place.level,
        place.isGround,
        isKey,
        isKey ? place.key : place.name,
      ].join();
      const sprite = this.#sprites.get(id) ?? makeSprite(place, isKey, density);
      this.#sprites.set(id, sprite);
      if (sprite.width > span * (isKey ? 1.15 : 1.7)) continue;
      const box = findRoom(place, sprite, camera, taken);
      if (!box) continue;
      context.drawImage(sprite.canvas, Math.round(box.x0 * density), Math.round(box.y0 * density));
      if (taken.push(box) === MOST_LABELS) break;
    }
  }
}

/**
 * A made-up province, or a made-up parent of seas, only repeats a name inside it.
 * @param {Place} place
 */
function isWorthALabel({ level, name, isGround, children }) {
  return level === 2 || (level > 2 && isGround) || children.every((child) => child.name !== name);
}
