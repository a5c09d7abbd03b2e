// The marks on the map that lead to the rows of a list.
import { CHANGE_COLORS, blend } from './colors.js';
import { changeTypeOf, narrowed } from './review.js';

/** @typedef {import('./review.js').Finding} Finding */

/**
 * @typedef {object} Marker
 * @property {Finding} finding
 * @property {{x: number, y: number}[]} points one, or the two ends of a line
 * @property {number} span how wide the place is, if it shows by itself once that is large enough
 * @property {number} color
 * @property {boolean} isOpened
 */

const [GAIN_INK, LOSS_INK] = [CHANGE_COLORS.new, CHANGE_COLORS.retired].map((color) =>
  blend(color, 0, 0.15),
);
const OTHER_INK = 0x7647b8;

/** @type {Record<string, number | undefined>} By verdict, or else by topic. */
const MARK_INKS = {
  new: GAIN_INK,
  opened: GAIN_INK,
  gained: GAIN_INK,
  removed: GAIN_INK,
  retired: LOSS_INK,
  closed: LOSS_INK,
  lost: LOSS_INK,
  added: 0xd9261c,
  warnings: 0xffb81f,
  'still barred': 0x8a837a,
};

/** @param {Finding} finding */
function pointsOf({ place, other, way, warning, change }) {
  if (way) return way.points;
  if (warning) return [warning.at];
  const ends = [place, other ?? []].flat();
  return change ? ends : ends.map((end) => ({ x: end.labelX, y: end.labelY }));
}

/** @param {Finding} finding @param {import('./viewer.js').Viewer} viewer @returns {Marker} */
function markerOf(finding, { build, comparison, listing }) {
  const { topic, verdict, place, way, warning, change } = finding;
  const home = (way?.from ?? warning?.place ?? place).build;
  return {
    finding,
    points: pointsOf(finding).map((point) => comparison?.convert(point, home, build) ?? point),
    span: change && home === build ? Math.sqrt(place.pixels) : 0,
    color: MARK_INKS[verdict] ?? MARK_INKS[topic] ?? OTHER_INK,
    isOpened: finding === listing.opened,
  };
}

/**
 * The rows of the list. Keys have their colors instead, which leave out those that only the other
 * build has, those that are too small to see, and the warnings that were added.
 * @param {import('./viewer.js').Viewer} viewer
 */
export function makeMarkers(viewer) {
  const { review, listing, changeLevel, coloring } = viewer;
  const { topic } = listing.filter;
  let findings = listing.rows;
  if (topic === 'places' || changeTypeOf(topic)) {
    const added = () => narrowed(review.findings('warnings', 0), { verdict: 'added' });
    findings =
      coloring === 'change'
        ? [
            ...added(),
            ...review.findings('retired', changeLevel),
            ...review.findings('new', changeLevel),
          ]
        : [];
  }
  // The first rows are drawn last, so that they lie on top.
  return findings.map((finding) => markerOf(finding, viewer)).reverse();
}

/** @param {Marker[]} markers @returns {[meaning: string, color: number, shape: string][]} */
export function legendOfMarkers(markers) {
  /** @type {Map<string, [string, number, string]>} */
  const keys = new Map();
  for (const { finding, color, span } of markers) {
    const { topic, verdict, change } = finding;
    const isWarning = topic === 'warnings';
    const word = topic === 'data' ? 'data changed' : change ? topic : verdict;
    const meaning = isWarning ? `warning ${verdict === 'kept' ? '' : verdict}`.trim() : word;
    if (!span) keys.set(meaning, [meaning, color, isWarning ? 'triangle' : 'dot']);
  }
  return [...keys.values()].sort();
}
