// What can be done to a selection. `lack` only says what a tool needs in order to word a line:
// whether that line is allowed is for mapc to say.
import {
  columnsWithin,
  dataTool,
  groupTool,
  kindTool,
  rekeyTool,
  renameTool,
} from './form_tools.js';
import { brushTool, splitTool } from './line_tools.js';
import { joinTool, linkTool, moveTool } from './pick_tools.js';

/** @typedef {import('../build.js').Place} Place */

/**
 * @typedef {object} Verb
 * @property {string} name
 * @property {string} key
 * @property {string} help
 * @property {(editor: import('./editor.js').Editor) => import('./editor.js').Tool} open
 * @property {(places: Place[]) => string | false} lack
 */

/** @type {Verb['lack']} */
const lacksAny = (places) => !places.length && 'Select a place first.';

/** @type {Verb['lack']} */
const lacksOne = (places) => places.length !== 1 && 'Select one place first.';

/** @type {Verb['lack']} */
const lacksParent = (places) =>
  lacksAny(places) || (!places[0].parent && 'This map has no level above that one.');

/** @type {Verb['lack']} */
const lacksEnds = (places) =>
  (places[0]?.level !== 0 || places.length > 2) && 'Select one location or two first.';

/** @type {Verb['lack']} */
const lacksColumns = (places) =>
  lacksAny(places) ||
  (!columnsWithin(places[0]).length &&
    'There is no table for this level: add one under "data" in the map file.');

/** @type {Verb[]} */
export const VERBS = [
  { name: 'rename', key: 'R', help: 'Rename', open: renameTool, lack: lacksOne },
  { name: 'rekey', key: 'E', help: 'Give a new key', open: rekeyTool, lack: lacksOne },
  { name: 'split', key: 'X', help: 'Split a location', open: splitTool, lack: () => false },
  { name: 'join', key: 'I', help: 'Join others into it', open: joinTool, lack: lacksAny },
  { name: 'brush', key: 'P', help: 'Brush a border', open: brushTool, lack: () => false },
  { name: 'move', key: 'M', help: 'Move to another parent', open: moveTool, lack: lacksParent },
  { name: 'group', key: 'G', help: 'Group under a new parent', open: groupTool, lack: lacksParent },
  { name: 'kind', key: 'T', help: 'Change the kind', open: kindTool, lack: lacksAny },
  { name: 'link', key: 'N', help: 'Add or close a link', open: linkTool, lack: lacksEnds },
  { name: 'data', key: 'D', help: 'Set a data value', open: dataTool, lack: lacksColumns },
];

/** Those that are drawn with, and so need no selection. */
export const DRAWN_VERBS = VERBS.filter(({ lack }) => !lack([]));
