// Reads the data that page.c put into the page, or that page_map.c and patch.c send.
import { Build } from './build.js';
import { byId } from './dom.js';

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** @param {string} id */
function inflate(id) {
  const bytes = bytesOf(byId(id).textContent ?? '');
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')));
}

/** @param {'before' | 'after'} side */
async function unpackBuild(side) {
  const [tables, numbers] = await Promise.all([
    inflate(`${side}-tables`).json(),
    inflate(`${side}-numbers`).arrayBuffer(),
  ]);
  return new Build(tables, new Uint8Array(numbers));
}

/** @returns {Promise<[after: Build, before: Build | undefined, notices: string[]]>} */
export function unpack() {
  return Promise.all([
    unpackBuild('after'),
    byId('before-tables').textContent ? unpackBuild('before') : undefined,
    inflate('notices-data').json(),
  ]);
}

/** Whether the page comes from mapc serve, and so has no map of its own. */
export const isServed = () => !byId('after-tables').textContent;

/** @param {ArrayBuffer} bytes */
export function unpackServed(bytes) {
  const size = new DataView(bytes).getUint32(0, true);
  const tables = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, size)));
  return new Build(tables, new Uint8Array(bytes, 4 + size));
}

/** @typedef {{base: string, tables: import('./build.js').Tables, numbers: string}} Patch */

/** @param {Patch} patch @param {Build} base */
export const unpackPatch = ({ tables, numbers }, base) => new Build(tables, bytesOf(numbers), base);
