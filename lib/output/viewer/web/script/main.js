// Opens the page's data, and connects the parts.
import { addressOf, goToAddress } from './address.js';
import { byId, typedById } from './dom.js';
import { openEditor } from './editor/editor.js';
import { setUpFinder } from './finder.js';
import { Page } from './page.js';
import { setUpPanels } from './panels.js';
import { isServed, unpack } from './unpack.js';
import { Viewer } from './viewer.js';

// Browsers limit how often the address may change.
const ADDRESS_DELAY_MS = 300;

async function start() {
  const editor = isServed() ? await openEditor() : undefined;
  const [after, before, notices] = editor?.builds ?? (await unpack());
  const canvas = typedById('map', HTMLCanvasElement);
  let timer = 0;
  const viewer = new Viewer(canvas, after, before);
  const page = new Page(viewer);
  viewer.on('rest', () => {
    byId('status').hidden = true;
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, '', addressOf(viewer)), ADDRESS_DELAY_MS);
  });
  setUpPanels(page, notices);
  setUpFinder(viewer);
  editor?.attach(page);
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
