// The tip at the pointer.
import { LEVELS } from './build.js';
import { changeLines } from './card.js';
import { dataTipLines } from './data_facts.js';
import { byId, capitalized, grouped, make, makeFacts, setChildren } from './dom.js';
import { nameOf } from './wording.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./viewer.js').Viewer} Viewer */

const TIP_GAP = 16;

/** @param {Viewer} viewer @param {Place} place */
function tipContent(viewer, place) {
  const { ancestors, key, id, kind, terrain, elevation, build } = place;
  const traits = [
    `id ${id}`,
    kind,
    terrain,
    !place.level && build.hasElevation && `${grouped(elevation)} m`,
  ];
  /** @param {string} text */
  const code = (text) => make('code', 'faint', text);
  return [
    make('strong', '', nameOf(place)),
    make(
      'p',
      '',
      make('code', '', key),
      make('span', 'faint', ` · ${traits.filter(Boolean).join(' · ')}`),
    ),
    ...changeLines(viewer, place, code),
    ...dataTipLines(viewer, place),
    makeFacts(
      ancestors.map((above) => [
        capitalized(LEVELS[above.level]),
        make('bdi', '', above.name),
        ' ',
        code(above.key),
      ]),
    ),
  ];
}

/**
 * @param {Viewer} viewer
 * @param {Place | undefined} place
 * @param {{x: number, y: number} | undefined} at
 */
export function showTip(viewer, place, at) {
  const tip = byId('tip');
  tip.hidden = !place || !at;
  if (!place || !at) return;
  setChildren(tip, tipContent(viewer, place));
  const { width, height } = viewer.stage.camera;
  /** @param {number} pointer @param {number} size @param {number} room */
  const beside = (pointer, size, room) =>
    Math.round(
      pointer + TIP_GAP + size < room ? pointer + TIP_GAP : Math.max(pointer - TIP_GAP - size, 0),
    );
  const [left, top] = [
    beside(at.x, tip.offsetWidth, width),
    beside(at.y, tip.offsetHeight, height),
  ];
  tip.style.translate = `${left}px ${top}px`;
}
