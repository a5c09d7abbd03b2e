// Opens the page's data, and connects the parts.
import { addressOf, goToAddress } from './address.js';
import { showCard, showTip } from './card.js';
import { ChangeList } from './change_list.js';
import { byId, typedById } from './dom.js';
import { setUpFinder } from './finder.js';
import { listenToGestures } from './gestures.js';
import { listenToKeys } from './keyboard.js';
import { setUpToolbar, showContents, showHeading, showToolbar } from './panels.js';
import { modulo } from './raster.js';
import { unpack } from './unpack.js';
import { Viewer } from './viewer.js';

// Browsers limit how often the address may change.
const ADDRESS_DELAY_MS = 300;

/** @param {Viewer} viewer @param {{x: number, y: number} | undefined} pointer */
function showPointed(viewer, pointer) {
  const { camera } = viewer.stage;
  const { x, y } = pointer ? camera.toMap(pointer.x, pointer.y) : camera;
  const location = viewer.build.placeAt(x, y);
  const pixel = location
    ? `${modulo(Math.floor(x), camera.raster.width)}, ${Math.floor(y)} · `
    : '';
  byId('position').textContent = `${pixel}${Math.round(camera.zoom * 100)}%`;
  viewer.stage.hover(pointer && location);
  showTip(viewer, location, pointer);
}

async function start() {
  const [after, before, notices] = await unpack();
  const canvas = typedById('map', HTMLCanvasElement);
  /** @type {{x: number, y: number} | undefined} */
  let pointer;
  let timer = 0;
  const viewer = new Viewer(canvas, after, before);
  viewer.on('change', () => {
    showToolbar(viewer);
    showCard(viewer);
    changeList?.update();
  });
  viewer.on('rest', () => {
    showPointed(viewer, pointer);
    byId('status').hidden = true;
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, '', addressOf(viewer)), ADDRESS_DELAY_MS);
  });
  /** @type {ChangeList | undefined} */
  const changeList = viewer.comparison && new ChangeList(viewer, viewer.comparison);
  showHeading(viewer, notices);
  if (!changeList) showContents(viewer);
  setUpToolbar(viewer);
  setUpFinder(viewer);
  listenToKeys(viewer, (step) => changeList?.step(step));
  listenToGestures(canvas, viewer.stage.camera, {
    point(at) {
      pointer = at;
      showPointed(viewer, at);
    },
    pick(at) {
      const { x, y } = viewer.stage.camera.toMap(at.x, at.y);
      viewer.select(viewer.build.placeAt(x, y));
    },
  });
  addEventListener('hashchange', (event) => goToAddress(viewer, new URL(event.newURL).hash));
  viewer.stage.camera.jump(viewer.stage.camera.overview);
  goToAddress(viewer, location.hash);
}

start().catch((/** @type {unknown} */ error) => {
  const advice =
    'DecompressionStream' in globalThis
      ? 'Write it again with mapc view.'
      : 'It needs a newer browser.';
  byId('status').textContent = `This page cannot show its map. ${advice} (${String(error)})`;
});
