// The shortcuts that the help in page.html lists.
import { LEVELS } from './build.js';
import { byId, typedById } from './dom.js';

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONG_STEP = 120;
const SHORT_STEP = 12;

/**
 * Whether the focused control has a use of its own for the key.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
  if ((ctrlKey && !altKey) || metaKey || (altKey && key in ARROWS)) return true;
  if (target instanceof HTMLInputElement || typedById('help', HTMLDialogElement).open) return true;
  if (target instanceof HTMLSelectElement) return key.length > 1 && key !== 'Escape';
  return key === 'Enter' && target instanceof HTMLElement && target.matches('button, summary');
}

/** @param {import('./viewer.js').Viewer} viewer @param {(step: number) => void} stepChange */
export function listenToKeys(viewer, stepChange) {
  const { camera, canvas } = viewer.stage;
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    '/': () => typedById('search', HTMLInputElement).select(),
    '?': () => byId('show-help').click(),
    '+': () => camera.zoomBy(2),
    '=': () => camera.zoomBy(2),
    '-': () => camera.zoomBy(0.5),
    0: () => camera.fly(camera.overview),
    enter: () => viewer.select(viewer.build.placeAt(camera.x, camera.y)),
    escape: () => viewer.select(undefined),
    u: () => viewer.selected?.parent && viewer.visit(viewer.selected.parent),
    c: () => viewer.nextColoring(),
    l: () => viewer.toggleLabels(),
    s: () => viewer.toggleLinks(),
    b: () => viewer.flip(),
    j: () => stepChange(1),
    k: () => stepChange(-1),
  };
  LEVELS.forEach((name, level) => (actions[level + 1] = () => viewer.colorBy(name)));
  addEventListener('keydown', (event) => {
    const arrow = ARROWS[event.key];
    const action = actions[event.key.toLowerCase()];
    if (isTaken(event) || !(arrow || action)) return;
    event.preventDefault();
    action?.();
    if (arrow) {
      const { x, y, zoom } = camera.goal;
      const step = (event.shiftKey ? SHORT_STEP : LONG_STEP) / zoom;
      camera.glide({ x: x + arrow[0] * step, y: y + arrow[1] * step, zoom });
      canvas.classList.add('steered');
      canvas.focus();
    }
  });
  canvas.addEventListener('pointermove', () => canvas.classList.remove('steered'));
  canvas.addEventListener('blur', () => canvas.classList.remove('steered'));
}
