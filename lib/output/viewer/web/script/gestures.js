// Mouse, wheel and touch on the map.
import { clamp, shunsMotion } from './camera.js';

/** @typedef {{x: number, y: number}} Point In CSS pixels from the canvas's corner. */
/** @typedef {import('./camera.js').Camera} Camera */

// A press that strays no further than this is a click.
const CLICK_REACH = 4;
const COAST_MS = 450;
const STILL_MS = 60;

/** @param {Map<number, Point>} presses */
function gripOf(presses) {
  const [a, b = a] = presses.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
}

/** @param {MouseEvent} event */
const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });

/** @param {HTMLCanvasElement} canvas @param {Camera} camera */
function listenToWheel(canvas, camera) {
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      const pixels =
        event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 33;
      // A pinch on a touchpad comes as small turns with Ctrl held.
      camera.zoomBy(
        2 ** clamp(-pixels / (event.ctrlKey ? 60 : 220), -1, 1),
        event.offsetX,
        event.offsetY,
      );
    },
    { passive: false },
  );
}

/** @typedef {{point: (at: Point | undefined) => void, pick: (at: Point) => void}} Handlers */

/**
 * A press that a tool has taken from the camera.
 * @typedef {object} Drag
 * @property {(at: Point) => void} move
 * @property {(isClick: boolean) => void} drop
 * @property {() => void} cancel
 */

class Gestures {
  /** @type {((at: Point, event: PointerEvent) => Drag | undefined) | undefined} */
  grab;
  /** @type {Map<number, Point>} */
  #presses = new Map();
  /** @type {Drag | undefined} */
  #drag;
  #wasGrabbed = false;
  #strayed = 0;
  #speed = { x: 0, y: 0, time: 0 };

  /** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Handlers} handlers */
  constructor(canvas, camera, handlers) {
    this.canvas = canvas;
    this.camera = camera;
    this.handlers = handlers;
    canvas.addEventListener('pointerdown', (event) => this.#press(event));
    canvas.addEventListener('pointermove', (event) => this.#move(event));
    canvas.addEventListener('pointerup', (event) => this.#release(event));
    canvas.addEventListener('lostpointercapture', (event) => {
      this.#presses.delete(event.pointerId);
      this.cancelDrag();
      canvas.classList.remove('dragged');
    });
    canvas.addEventListener('pointerleave', () => handlers.point(undefined));
    canvas.addEventListener('contextmenu', (event) => this.grab && event.preventDefault());
    canvas.addEventListener('dblclick', (event) => {
      if (!this.#wasGrabbed) camera.zoomBy(event.shiftKey ? 0.5 : 2, event.offsetX, event.offsetY);
    });
    listenToWheel(canvas, camera);
  }

  /** @returns {boolean} whether there was one */
  cancelDrag() {
    const drag = this.#drag;
    if (!drag) return false;
    this.#drag = undefined;
    this.#strayed = Infinity;
    drag.cancel();
    return true;
  }

  /**
   * Where tools take the first button and finger, the others still move the map.
   * @param {PointerEvent} event
   */
  #press(event) {
    if (event.button > (this.grab ? 2 : 1)) return;
    const isFirst = !this.#presses.size;
    this.canvas.setPointerCapture(event.pointerId);
    this.cancelDrag();
    this.#strayed = isFirst && event.button < 2 ? 0 : Infinity;
    this.#presses.set(event.pointerId, pointOf(event));
    this.#speed = { x: 0, y: 0, time: event.timeStamp };
    this.camera.jump(this.camera);
    if (isFirst && !event.button) this.#drag = this.grab?.(pointOf(event), event);
    this.#wasGrabbed = Boolean(this.#drag);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    if (!this.#presses.has(event.pointerId)) {
      this.handlers.point(pointOf(event));
      return;
    }
    const from = gripOf(this.#presses);
    const to = gripOf(this.#presses.set(event.pointerId, pointOf(event)));
    this.#strayed += Math.hypot(to.x - from.x, to.y - from.y);
    if (this.#drag) this.#drag.move(to);
    else this.#pan(from, to, event.timeStamp);
    if (this.#strayed <= CLICK_REACH) return;
    this.canvas.classList.toggle('dragged', !this.#drag);
    this.handlers.point(undefined);
  }

  /** @param {ReturnType<gripOf>} from @param {ReturnType<gripOf>} to @param {number} time */
  #pan(from, to, time) {
    const { camera } = this;
    const [east, south] = [to.x - from.x, to.y - from.y];
    const { x, y, zoom } = camera.zoomedAbout(
      camera.zoom * (to.spread / from.spread),
      from.x,
      from.y,
    );
    camera.jump({ x: x - east / zoom, y: y - south / zoom, zoom });
    const speed = this.#speed;
    const lapse = Math.max(time - speed.time, 8);
    this.#speed = { x: (speed.x + east / lapse) / 2, y: (speed.y + south / lapse) / 2, time };
  }

  /** @param {PointerEvent} event */
  #release(event) {
    if (!this.#presses.delete(event.pointerId) || this.#presses.size) return;
    const drag = this.#drag;
    const isClick = this.#strayed <= CLICK_REACH;
    this.#drag = undefined;
    if (drag) drag.drop(isClick);
    else if (isClick) this.handlers.pick(pointOf(event));
    else if (this.#strayed < Infinity && event.timeStamp - this.#speed.time < STILL_MS)
      this.#coast();
  }

  #coast() {
    if (shunsMotion()) return;
    const { x, y, zoom } = this.camera;
    const reach = COAST_MS / 3 / zoom; // so that the glide starts at the hand's speed
    this.camera.glide(
      { x: x - this.#speed.x * reach, y: y - this.#speed.y * reach, zoom },
      COAST_MS,
    );
  }
}

/** @param {HTMLCanvasElement} canvas @param {Camera} camera @param {Handlers} handlers */
export const listenToGestures = (canvas, camera, handlers) =>
  new Gestures(canvas, camera, handlers);
