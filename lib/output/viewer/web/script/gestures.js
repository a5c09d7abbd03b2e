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
  canvas.addEventListener('dblclick', (event) =>
    camera.zoomBy(event.shiftKey ? 0.5 : 2, event.offsetX, event.offsetY),
  );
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

/**
 * @param {HTMLCanvasElement} canvas @param {Camera} camera
 * @param {{point: (at: Point | undefined) => void, pick: (at: Point) => void}} handlers
 */
export function listenToGestures(canvas, camera, { point, pick }) {
  /** @type {Map<number, Point>} */
  const presses = new Map();
  let strayed = 0;
  let speed = { x: 0, y: 0, time: 0 };
  canvas.addEventListener('pointerdown', (event) => {
    if (event.button > 1) return;
    canvas.setPointerCapture(event.pointerId);
    strayed = presses.size ? Infinity : 0;
    presses.set(event.pointerId, pointOf(event));
    speed = { x: 0, y: 0, time: event.timeStamp };
    camera.jump(camera);
  });
  canvas.addEventListener('pointermove', (event) => {
    if (!presses.has(event.pointerId)) {
      point(pointOf(event));
      return;
    }
    const from = gripOf(presses);
    const to = gripOf(presses.set(event.pointerId, pointOf(event)));
    const [east, south] = [to.x - from.x, to.y - from.y];
    const { x, y, zoom } = camera.zoomedAbout(
      camera.zoom * (to.spread / from.spread),
      from.x,
      from.y,
    );
    camera.jump({ x: x - east / zoom, y: y - south / zoom, zoom });
    const lapse = Math.max(event.timeStamp - speed.time, 8);
    speed = {
      x: (speed.x + east / lapse) / 2,
      y: (speed.y + south / lapse) / 2,
      time: event.timeStamp,
    };
    strayed += Math.hypot(east, south);
    if (strayed > CLICK_REACH) {
      canvas.classList.add('dragged');
      point(undefined);
    }
  });
  canvas.addEventListener('pointerup', (event) => {
    if (!presses.delete(event.pointerId) || presses.size) return;
    if (strayed <= CLICK_REACH) {
      pick(pointOf(event));
    } else if (strayed < Infinity && event.timeStamp - speed.time < STILL_MS && !shunsMotion()) {
      const reach = COAST_MS / 3 / camera.zoom; // so that the glide starts at the hand's speed
      camera.glide(
        { x: camera.x - speed.x * reach, y: camera.y - speed.y * reach, zoom: camera.zoom },
        COAST_MS,
      );
    }
  });
  canvas.addEventListener('lostpointercapture', (event) => {
    presses.delete(event.pointerId);
    canvas.classList.remove('dragged');
  });
  canvas.addEventListener('pointerleave', () => point(undefined));
  listenToWheel(canvas, camera);
}
