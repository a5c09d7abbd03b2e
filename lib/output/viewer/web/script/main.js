// Opens the page's data, and connects the parts.
import { byId, typedById } from './dom.js';
import { openEditor } from './editor/setup.js';
import { setUpFinder } from './finder.js';
import { AddressHistory } from './history.js';
import { Page } from './page.js';
import { setUpPanels } from './panels.js';
import { isServed, unpack } from './unpack.js';
import { Viewer } from './viewer.js';

async function start() {
  const editor = isServed() ? await openEditor() : undefined;
  const [after, before, notices] = editor?.builds ?? (await unpack());
  const canvas = typedById('map', HTMLCanvasElement);
  const viewer = new Viewer(canvas, after, before);
  const page = new Page(viewer);
  viewer.on('rest', () => (byId('status').hidden = true));
  setUpPanels(page, notices);
  setUpFinder(page);
  editor?.attach(page);
  new AddressHistory(viewer);
}

start().catch((/** @type {unknown} */ error) => {
  const remedy = isServed()
    ? 'Start mapc serve again, and open the address that it prints.'
    : 'Write it again with mapc view.';
  const advice = 'DecompressionStream' in globalThis ? remedy : 'It needs a newer browser.';
  byId('status').textContent = `This page cannot show its map. ${advice} (${String(error)})`;
});
