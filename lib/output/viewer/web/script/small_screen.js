// What viewports.css needs done: it makes the sidebar a drawer, and docks the card by the map.
import { byId } from './dom.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */

// How near to a side of the map a place counts as hidden. The toolbar and the legend are there.
const RIM = 64;

/** @param {HTMLElement} card */
export const isDocked = (card) => getComputedStyle(card).position === 'fixed';

/**
 * A flight is planned before its card opens, and a docked card will shrink the map.
 * @param {HTMLElement} card @param {HTMLCanvasElement} canvas
 */
export function screenWithCard(card, canvas) {
  const { hidden } = card;
  card.hidden = false;
  const { width, height } = canvas.getBoundingClientRect();
  const covered = isDocked(card) ? 0 : card.offsetWidth;
  card.hidden = hidden;
  return { width, height, covered };
}

/** @param {boolean} isOpen */
export function openDrawer(isOpen) {
  const button = byId('drawer');
  button.setAttribute('aria-expanded', String(isOpen && button.checkVisibility()));
}

/** @param {HTMLCanvasElement} canvas */
function setUpDrawer(canvas) {
  const button = byId('drawer');
  button.addEventListener('click', () => openDrawer(button.ariaExpanded !== 'true'));
  canvas.addEventListener('focus', () => openDrawer(false));
  canvas.addEventListener('pointerdown', () => openDrawer(false));
  addEventListener(
    'keydown',
    (event) => {
      if (event.key !== 'Escape' || button.ariaExpanded !== 'true') return;
      event.preventDefault();
      canvas.focus();
      openDrawer(false);
    },
    { capture: true },
  );
  addEventListener(
    'click',
    ({ target, detail: clicks }) => {
      if (!(target instanceof Element)) return;
      if (target.closest('.card [id^=count-]')) openDrawer(true);
      // A tap on a row asks to see its place. Keys, which make no clicks, go on in the list.
      else if (clicks && target.closest('.row, .stroke')) openDrawer(false);
    },
    { capture: true },
  );
}

/**
 * The map shrinks when a card docks or the phone turns, and that must not cost it the place.
 * @param {Viewer} viewer
 */
function keepSelectedInSight(viewer) {
  const { camera, canvas } = viewer.stage;
  let earlier = { width: 0, height: 0 };
  new ResizeObserver(([{ contentRect: size }]) => {
    const { selected } = viewer;
    const was = earlier;
    earlier = size;
    if (!selected || camera.isMoving || !isDocked(byId('card'))) return;
    const { x, y, zoom } = camera;
    const center = { x: camera.nearest(selected.x + 0.5), y: selected.y + 0.5 };
    /** @param {{width: number, height: number}} screen @param {number} rim */
    const isWithin = ({ width, height }, rim) =>
      Math.abs(center.x - x) * zoom < width / 2 - rim &&
      Math.abs(center.y - y) * zoom < height / 2 - rim;
    if ((!was.width || isWithin(was, 0)) && !isWithin(size, RIM)) camera.glide({ ...center, zoom });
  }).observe(canvas);
}

/**
 * A tap on the map may open a card under the finger, where the click that follows would land.
 * @param {HTMLCanvasElement} canvas
 */
function dropStrayClicks(canvas) {
  let isFromMap = false;
  /** @param {MouseEvent} event */
  const drop = (event) => {
    if (!isFromMap || !event.detail || event.target === canvas) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener('pointerdown', ({ target }) => (isFromMap = target === canvas), {
    capture: true,
  });
  addEventListener('mousedown', drop, { capture: true });
  addEventListener('click', drop, { capture: true });
}

/** @param {Viewer} viewer */
export function fitSmallScreens(viewer) {
  dropStrayClicks(viewer.stage.canvas);
  setUpDrawer(viewer.stage.canvas);
  keepSelectedInSight(viewer);
}
