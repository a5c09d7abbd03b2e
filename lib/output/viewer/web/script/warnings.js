// What a build's warnings mean, and which of them a change added or removed.

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./compare.js').Comparison} Comparison */
/** @typedef {import('./review.js').Finding} Finding */

/** @type {Record<string, {meaning: string, advice: string} | undefined>} */
const WARNING_TEXTS = {
  'unreachable-land': {
    meaning: 'No way by land or water leads there from the bulk of the land.',
    advice: 'Open a pass through the impassable ground, add a link, or make it impassable too.',
  },
  'scattered-area': {
    meaning: 'A part of the area lies among other ground, far from the rest.',
    advice: 'If a color or name was used twice, give that part one of its own.',
  },
  'cut-off-sea': {
    meaning: 'A narrow neck of ground cuts this sea off from a larger one.',
    advice: 'Paint a channel, link the two by a canal, or make it a lake.',
  },
  'outsized-location': {
    meaning: 'It is at least 20 times as large, or as small, as all the land around it.',
    advice: 'Change it in the sources, or join a small one to a neighbor.',
  },
};

/** What it means and what to do. @param {string} name */
export function explainWarning(name) {
  const texts = WARNING_TEXTS[name];
  return texts ? `${texts.meaning} ${texts.advice}` : '';
}

/** @param {import('./build.js').Warning} warning @param {string} verdict @returns {Finding} */
const warningFinding = (warning, verdict, place = warning.place) => ({
  topic: 'warnings',
  place,
  warning,
  verdict,
  subjects: [warning.name],
  detail: warning.name,
});

/** @param {Build} build */
export const listWarnings = ({ warnings }) => warnings.map((each) => warningFinding(each, ''));

/**
 * The added ones come first. A warning that passed to a rekeyed place or to a heir was kept.
 * @param {Comparison} comparison
 */
export function compareWarnings(comparison) {
  const { before, after } = comparison;
  /** @type {Map<string, Map<Place, Finding>>} By name. */
  const byPlace = new Map();
  /** @type {Finding[]} */
  const standing = [];
  for (const warning of after.warnings) {
    const found = byPlace.get(warning.name) ?? new Map();
    const earlier = found.get(warning.place);
    if (earlier) {
      earlier.warning = warning;
      continue;
    }
    const finding = warningFinding(warning, 'added');
    byPlace.set(warning.name, found.set(warning.place, finding));
    standing.push(finding);
  }
  const removed = [];
  for (const warning of before.warnings) {
    const { name, place } = warning;
    const same = comparison.counterpartOf(place);
    const now = same ?? after.formers[place.level].get(place.key)?.heir;
    const kept = now && byPlace.get(name)?.get(now);
    if (kept) kept.verdict = 'kept';
    else removed.push(warningFinding(warning, 'removed', same));
  }
  /** @param {string} verdict */
  const those = (verdict) => standing.filter((each) => each.verdict === verdict);
  return [...those('added'), ...those('kept'), ...removed];
}
