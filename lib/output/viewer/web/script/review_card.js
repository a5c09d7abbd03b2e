// What a card tells of a place's warnings, and of the changes within it.
import { LEVELS } from './build.js';
import { keyLink } from './card.js';
import { CHANGE_TYPES } from './compare.js';
import { byId, capitalized, grouped, make, makeButton, makeFacts } from './dom.js';
import { PLAY_TOPICS, narrowed, tally } from './review.js';
import { explainWarning } from './warnings.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./review.js').Topic} Topic */
/** @typedef {import('./viewer.js').Viewer} Viewer */
/** @typedef {{count: number, word: string, topic: Topic, verdict?: string, subject?: string, level?: number}} Count */

/** @type {Record<string, string | undefined>} */
const WARNING_FATES = { added: ', added by this change', removed: ', removed by this change' };

/** @param {Viewer} viewer @param {import('./build.js').Warning} warning @param {string} fate */
function warningLine(viewer, warning, fate) {
  const { name, place, at } = warning;
  const title = make('p', '', make('strong', '', name), WARNING_FATES[fate] ?? '');
  const advice = make('p', '', fate === 'removed' ? '' : explainWarning(name));
  if (at.x !== place.x || at.y !== place.y)
    advice.append(
      ' ',
      makeButton('link', () => viewer.flyToWarning(warning), `Go to ${at.x}, ${at.y}`),
    );
  return make('div', `warning ${fate}`, title, advice);
}

/** @param {Viewer} viewer @param {Place} place */
function warningLines(viewer, place) {
  const selves = [place, viewer.comparison?.counterpartOf(place)];
  const lines = new Map(
    place.build.warningsOf(place).map((each) => [each.name, warningLine(viewer, each, '')]),
  );
  for (const { warning, verdict, place: own } of viewer.review.findings('warnings', 0)) {
    if (warning && selves.includes(own))
      lines.set(warning.name, warningLine(viewer, warning, verdict));
  }
  return lines.values();
}

/** Its own values that changed, and the link or port that led here. @param {Viewer} viewer @param {Place} place */
function ownLines(viewer, place) {
  const { opened } = viewer.listing;
  const values = viewer.review
    .findings('data', 0, place)
    .filter((each) => each.place.level === place.level);
  const way = opened?.place.key === place.key && (opened.other ?? opened.way) ? [opened] : [];
  return [...way, ...values].map(({ topic, verdict, other, detail }) => {
    const title = capitalized(`${topic === 'data' ? 'value' : topic.slice(0, -1)} ${verdict}`);
    const end = other ? ['to ', keyLink(viewer, other), ', '] : [];
    return make('p', 'verdict', make('strong', verdict, title), ': ', ...end, detail);
  });
}

/** @param {Viewer} viewer @param {Place} place @param {Topic} topic @returns {Count[]} */
function countsByVerdict({ review }, place, topic) {
  const verdicts = tally(review.findings(topic, 0, place).map(({ verdict }) => verdict));
  return verdicts.map(([verdict, count]) => ({ count, word: verdict, topic, verdict }));
}

/** @param {Viewer} viewer @param {Place} place @returns {Count[]} */
function warningCounts(viewer, place) {
  const all = viewer.review.findings('warnings', 0, place);
  if (all.every((each) => each.place.level === place.level)) return [];
  const names = tally(narrowed(all, {}).map(({ subjects }) => subjects[0]));
  return [
    ...countsByVerdict(viewer, place, 'warnings').filter(({ word }) => WARNING_FATES[word]),
    ...names.map(([subject, count]) => ({ count, word: subject, topic: all[0].topic, subject })),
  ];
}

/** @param {Viewer} viewer @param {Place} place @returns {[string, Count[]][]} */
function countsWithin(viewer, place) {
  /** @param {string} name @param {number} level @returns {[string, Count[]]} */
  const ofLevel = (name, level) => [
    `${name}s`,
    CHANGE_TYPES.map((topic) => {
      const count = viewer.review.findings(topic, level, place).length;
      return { count, word: topic, topic, level };
    }),
  ];
  /** @param {Topic} topic @returns {[string, Count[]]} */
  const ofTopic = (topic) => [topic, countsByVerdict(viewer, place, topic)];
  return [
    ...LEVELS.slice(0, place.level).map(ofLevel),
    ...PLAY_TOPICS.map(ofTopic),
    ['warnings', warningCounts(viewer, place)],
  ];
}

/** @param {Viewer} viewer @param {Place} place @param {Count} count */
function countButton(viewer, { level, key }, { count, word, level: listed, ...filter }) {
  const list = () => {
    viewer.list({ ...filter, within: { level, key } }, listed);
    byId('change-list').focus();
  };
  const button = makeButton('link', list, `${grouped(count)} ${word}`);
  button.id = ['count', listed === undefined ? filter.topic : LEVELS[listed], word].join('-');
  button.title = 'List them';
  return button;
}

/** @param {Viewer} viewer @param {Place} place */
export function reviewLines(viewer, place) {
  /** @type {[string, HTMLElement][]} */
  const rows = [];
  for (const [title, counts] of countsWithin(viewer, place)) {
    const buttons = counts
      .filter(({ count }) => count)
      .map((each) => countButton(viewer, place, each));
    if (buttons.length) rows.push([capitalized(title), make('div', 'links', ...buttons)]);
  }
  const heading = make('h3', '', place.level ? `In this ${LEVELS[place.level]}` : 'Changed here');
  return [
    ...ownLines(viewer, place),
    ...warningLines(viewer, place),
    ...(rows.length ? [make('div', 'within', heading, makeFacts(rows))] : []),
  ];
}
