// Puts the selected key, or a link to the view, on the clipboard.
import { linkOf } from './address.js';
import { grouped, make, makeButton } from './dom.js';
import { announce } from './toast.js';

/** @typedef {import('./viewer.js').Viewer} Viewer */

/**
 * The older way, which also serves a page that came by plain HTTP.
 * @param {string} text
 */
function copyByCommand(text) {
  /** @param {ClipboardEvent} event */
  const fill = (event) => {
    event.clipboardData?.setData('text/plain', text);
    event.preventDefault();
  };
  addEventListener('copy', fill);
  const isDone = document.execCommand('copy');
  removeEventListener('copy', fill);
  return isDone;
}

/** @param {string} text @param {import('./dom.js').Content} told what was copied */
async function copyText(text, told) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    if (!copyByCommand(text)) {
      prompt('The browser does not let this page copy. Copy it from here:', text);
      return;
    }
  }
  announce('Copied ', told);
}

/**
 * The keys of many places go on one line, as a command takes them.
 * @param {Viewer} viewer
 */
function copyKey({ selected, marked }) {
  if (marked.length > 1)
    copyText(marked.map(({ key }) => key).join(' '), `${grouped(marked.length)} keys`);
  else if (selected) copyText(selected.key, make('code', '', selected.key));
  else announce('Select a place to copy its key.');
}

/** @param {Viewer} viewer */
function copyLink(viewer) {
  const link = linkOf(viewer);
  copyText(link, link.startsWith('#') ? 'a link to paste into a search box' : 'the link');
}

/** @param {Viewer} viewer */
export function copyButtons(viewer) {
  const key = makeButton('', () => copyKey(viewer), 'Copy key');
  const link = makeButton('', () => copyLink(viewer), 'Copy link');
  Object.assign(key, { id: 'copy-key', title: 'Copy the key (Y)' });
  Object.assign(link, { id: 'copy-link', title: 'Copy a link to this view (Shift+Y)' });
  return make('div', 'copiers', key, link);
}

/** @param {import('./keyboard.js').Keys} keys @param {Viewer} viewer */
export function addCopyKeys(keys, viewer) {
  keys.add('Places', 'Copy the key', {
    Y: () => copyKey(viewer),
    'Ctrl+C': () => !getSelection()?.toString() && copyKey(viewer),
  });
  keys.add('Places', 'Copy a link to this view', { 'Shift+Y': () => copyLink(viewer) });
}
