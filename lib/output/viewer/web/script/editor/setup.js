// Makes the page an editor, when mapc serve shows it.
import { byId } from '../dom.js';
import { Connection } from './connection.js';
import { Draft } from './draft.js';
import { Editor } from './editor.js';
import { blendHeld } from './selector.js';
import { addEditorKeys } from './shortcuts.js';
import { setUpToolbox } from './toolbox.js';

/** @typedef {import('../build.js').Build} Build */

/** @param {Connection} connection @returns {Promise<Build>} */
function firstMap(connection) {
  return new Promise((resolve) => {
    const look = () => connection.after && resolve(connection.after);
    connection.on('maps', look);
    look();
  });
}

/** @param {import('../page.js').Page} page @param {Connection} connection @param {Draft} draft */
function attachEditor(page, connection, draft) {
  const { viewer } = page;
  const editor = new Editor(page, draft);
  viewer.firstColoring = 'area';
  viewer.colorBy(viewer.firstColoring);
  draft.attach(viewer);
  setUpToolbox(editor, page);
  addEditorKeys(editor, page);
  page.takeFound = (reference, event) => {
    const place = editor.isEditable && viewer.after.twinOf(reference);
    const blend = blendHeld(event) ?? editor.selector.blend;
    if (!place || blend === 'replace') return false;
    editor.selector.include(place, blend);
    return true;
  };
  viewer.stage.onDraw = (context) => {
    draft.problems.draw(context);
    editor.draw(context);
  };
  connection.on('maps', () => connection.after && viewer.load(connection.after, connection.before));
  editor.refresh();
}

/** Shows the draft at once, and waits until there is a map. */
export async function openEditor() {
  const connection = await Connection.open();
  document.body.classList.add('editor');
  if (!connection.after) {
    byId('title').textContent = connection.state.title;
    byId('status').textContent =
      'There is no map yet. Correct this and save, and it will show here.';
  }
  const draft = new Draft(connection);
  const after = await firstMap(connection);
  return {
    /** @type {[after: Build, before: Build | undefined, notices: string[]]} */
    builds: [after, connection.before, []],
    /** @param {import('../page.js').Page} page */
    attach: (page) => attachEditor(page, connection, draft),
  };
}
