// What part of the map the screen shows, and how it gets to another.
import { modulo } from './raster.js';

/** @typedef {import('./raster.js').Box} Box */
/**
 * @typedef {{x: number, y: number, zoom: number}} Pose The middle, and CSS pixels to a map's pixel.
 */

const CLOSEST_ZOOM = 48;
const STEP_MS = 140;

/** @param {number} value @param {number} least @param {number} most */
export const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export const shunsMotion = () => matchMedia('(prefers-reduced-motion: reduce)').matches;

export class Camera {
  x = 0; // not brought back across the seam, so that tiles stay where they are
  y = 0;
  zoom = 1;
  width = 1;
  height = 1;
  /** The screen's size once a place's card is open, and how much of its right that card hides. */
  withCard = () => ({ width: this.width, height: this.height, covered: 0 });
  /** @type {{start: number, duration: number, poseAt: (part: number) => Pose} | undefined} */
  #motion;

  /** @param {import('./raster.js').Raster} raster @param {() => void} onMove */
  constructor(raster, onMove) {
    this.raster = raster;
    this.onMove = onMove;
  }

  get isMoving() {
    return Boolean(this.#motion);
  }

  /** @returns {Pose} Where it will come to rest. */
  get goal() {
    return this.#motion?.poseAt(1) ?? { x: this.x, y: this.y, zoom: this.zoom };
  }

  /** @returns {Pose} */
  get overview() {
    const { width, height } = this.raster;
    return {
      x: width / 2,
      y: height / 2,
      zoom: Math.min(this.width / width, this.height / height),
    };
  }

  /** @returns {Box} */
  get seen() {
    const [first, last] = [this.toMap(0, 0), this.toMap(this.width, this.height)];
    return { x0: first.x, y0: first.y, x1: last.x, y1: last.y };
  }

  /** @param {number} left @param {number} top */
  toMap(left, top) {
    return {
      x: this.x + (left - this.width / 2) / this.zoom,
      y: this.y + (top - this.height / 2) / this.zoom,
    };
  }

  /** @param {number} x @param {number} y */
  toScreen(x, y) {
    return {
      x: (x - this.x) * this.zoom + this.width / 2,
      y: (y - this.y) * this.zoom + this.height / 2,
    };
  }

  /** @param {{x: number, y: number}} point of the screen */
  shows({ x, y }) {
    return x >= 0 && x <= this.width && y >= 0 && y <= this.height;
  }

  /**
   * The column `x` on the copy of the map that is nearest to `near`.
   * @param {number} x
   */
  nearest(x, near = this.x) {
    const { wrap, width } = this.raster;
    return wrap ? near + modulo(x - near + width / 2, width) - width / 2 : x;
  }

  /** @param {number} zoom */
  #allowedZoom(zoom) {
    const whole = this.overview.zoom;
    return clamp(zoom, whole * 0.8, Math.max(CLOSEST_ZOOM, whole * 2));
  }

  /**
   * Any pixel can be brought to the middle, and no further.
   * @param {Pose} pose
   */
  #allowed({ x, y, zoom }) {
    const { wrap, width, height } = this.raster;
    return {
      x: wrap ? x : clamp(x, 0, width),
      y: clamp(y, 0, height),
      zoom: this.#allowedZoom(zoom),
    };
  }

  /** @param {Pose} pose */
  jump(pose) {
    this.#motion = undefined;
    Object.assign(this, this.#allowed(pose));
    this.onMove();
  }

  /** @param {number} duration @param {(part: number) => Pose} poseAt */
  #move(duration, poseAt) {
    if (shunsMotion()) {
      this.jump(poseAt(1));
      return;
    }
    this.#motion = { start: performance.now(), duration, poseAt };
    this.onMove();
  }

  advance() {
    if (!this.#motion) return;
    const { start, duration, poseAt } = this.#motion;
    const part = Math.min((performance.now() - start) / duration, 1);
    Object.assign(this, this.#allowed(poseAt(part)));
    if (part === 1) this.#motion = undefined;
  }

  /**
   * The pose that keeps one point of the screen still.
   * @param {number} zoom
   * @param {number} left
   * @param {number} top
   */
  zoomedAbout(zoom, left, top) {
    const held = this.toMap(left, top);
    const allowed = this.#allowedZoom(zoom);
    const kept = this.zoom / allowed;
    return {
      x: held.x + (this.x - held.x) * kept,
      y: held.y + (this.y - held.y) * kept,
      zoom: allowed,
    };
  }

  /**
   * A short move in a straight line.
   * @param {Pose} to
   */
  glide(to, duration = STEP_MS) {
    const { x, y, zoom } = this;
    this.#move(duration, (part) => {
      const eased = 1 - (1 - part) ** 3;
      const span = 1 / zoom + (1 / to.zoom - 1 / zoom) * eased;
      return {
        x: x + (to.x - x) * eased,
        y: y + (to.y - y) * eased,
        zoom: zoom === to.zoom ? zoom : 1 / span,
      };
    });
  }

  /** @param {number} factor */
  zoomBy(factor, left = this.width / 2, top = this.height / 2) {
    this.glide(this.zoomedAbout(this.goal.zoom * factor, left, top));
  }

  /**
   * Rises as far as the way is long, on the path of van Wijk and Nuij's
   * "Smooth and efficient zooming and panning".
   * @param {Pose} goal
   */
  fly(goal) {
    const to = this.#allowed({ ...goal, x: this.nearest(goal.x) });
    const { x, y } = this;
    const [first, last] = [this.width / this.zoom, this.width / to.zoom];
    const way = Math.hypot(to.x - x, to.y - y);
    if (way < Math.min(first, last) / 20) {
      this.glide(to, 3 * STEP_MS);
      return;
    }
    const start = -Math.asinh((last ** 2 - first ** 2 + 4 * way ** 2) / (4 * first * way));
    const end = -Math.asinh((last ** 2 - first ** 2 - 4 * way ** 2) / (4 * last * way));
    this.#move(clamp(200 * (end - start), 300, 1100), (part) => {
      if (part === 1) return to;
      const turn = start + (end - start) * part * part * (3 - 2 * part);
      const gone = (first * (Math.cosh(start) * Math.tanh(turn) - Math.sinh(start))) / (2 * way);
      const zoom = (this.width * Math.cosh(turn)) / (first * Math.cosh(start));
      return { x: x + (to.x - x) * gone, y: y + (to.y - y) * gone, zoom };
    });
  }

  /**
   * @param {Box} box
   * @param {number} share of the screen for it to take
   * @returns {Pose}
   */
  framing({ x0, y0, x1, y1 }, share) {
    const { width, height, covered } = this.withCard();
    const fit = Math.min((width - covered) / (x1 - x0), height / (y1 - y0));
    const zoom = this.#allowedZoom(
      Math.min(share * fit, Math.max(CLOSEST_ZOOM / 4, this.overview.zoom)),
    );
    return { x: (x0 + x1) / 2 + covered / 2 / zoom, y: (y0 + y1) / 2, zoom };
  }
}
