// All that the sidebar can list, by topic. A list is worked out when it is first asked for.
import { LEVELS } from './build.js';
import { CHANGE_TYPES } from './compare.js';
import { compareLinks, comparePorts } from './link_changes.js';
import { compareWarnings, listWarnings } from './warnings.js';
import { fromTo, verdictOf } from './wording.js';

/** @typedef {import('./build.js').Build} Build */
/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./compare.js').Comparison} Comparison */
/** @typedef {import('./search.js').Reference} Reference */
/** @typedef {import('./compare.js').ChangeType | 'links' | 'straits' | 'ports' | 'data' | 'warnings' | 'places'} Topic */

/**
 * One row of a list.
 * @typedef {object} Finding
 * @property {Topic} topic
 * @property {Place} place in the newer build, if that has it and `other`
 * @property {string} verdict what became of it, such as `opened`; or nothing
 * @property {string[]} subjects what it is about: a warning, a column, facts or types of link
 * @property {string} detail
 * @property {import('./compare.js').Change} [change] tells the detail instead
 * @property {Place} [other] the far end of a link
 * @property {import('./build.js').Way} [way] a strait or a port, in the newer build that has it
 * @property {import('./build.js').Warning} [warning] likewise
 */

/**
 * @typedef {object} Filter
 * @property {Topic} topic
 * @property {string} [verdict]
 * @property {string} [subject]
 * @property {Reference} [within]
 */

/** @type {Topic[]} Those that are not listed level by level. */
export const PLAY_TOPICS = ['links', 'straits', 'ports', 'data'];

/** @param {Topic} topic */
export const changeTypeOf = (topic) => CHANGE_TYPES.find((type) => type === topic);

/** @param {Finding} a @param {Finding} b of any build */
export const isSameFinding = (a, b) =>
  a.topic === b.topic &&
  a.place.key === b.place.key &&
  a.place.level === b.place.level &&
  a.other?.key === b.other?.key &&
  (Boolean(a.change) || a.subjects[0] === b.subjects[0]);

/**
 * A warning that is gone is only listed on request.
 * @param {Finding[]} findings @param {Omit<Filter, 'topic' | 'within'>} filter
 */
export const narrowed = (findings, { verdict, subject }) =>
  findings.filter(
    (each) =>
      (verdict ? each.verdict === verdict : each.verdict !== 'removed') &&
      (!subject || each.subjects.includes(subject)),
  );

// The verdicts that matter most to a reviewer.
const FIRST_VERDICTS = ['opened', 'closed', 'gained', 'lost', 'added', 'removed', 'retired', 'new'];

/** How often each word comes. @param {string[]} words */
export function tally(words) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...new Set([...FIRST_VERDICTS, ...[...counts.keys()].sort()])].flatMap((word) => {
    const count = word && counts.get(word);
    return count ? [/** @type {[string, number]} */ ([word, count])] : [];
  });
}

/** @param {Comparison} comparison @param {number} level @param {import('./compare.js').ChangeType} type @returns {Finding[]} */
function listChanges(comparison, level, type) {
  return comparison.list(level, type).map((change) => ({
    topic: type,
    place: change.place,
    verdict: type === 'retired' || type === 'new' ? verdictOf(change, comparison) : '',
    subjects: type === 'amended' ? change.amendments.map(({ fact }) => fact) : [],
    detail: '',
    change,
  }));
}

/** The values of kept and new places. @param {Comparison} comparison @param {number} level */
function compareData(comparison, level) {
  const [olds, news] = [comparison.before.columns[level], comparison.after.columns[level]];
  const matching = comparison.matching(level);
  /** @type {Finding[]} */
  const found = [];
  for (const name of new Set([...news, ...olds].map((column) => column.name))) {
    const [was, is] = [olds, news].map((all) => all.find((column) => column.name === name));
    for (let index = 0; index < matching.news.count; index++) {
      const old = matching.formerTwins[index];
      const from = old < 0 ? undefined : was?.valueOf({ index: old });
      const to = is?.valueOf({ index });
      if (from === to) continue;
      const place = matching.news.at(index);
      const verdict = from === undefined ? 'set' : to === undefined ? 'cleared' : 'changed';
      const detail = `${name} ${fromTo(from, to)}`;
      found.push({ topic: 'data', place, verdict, subjects: [name], detail });
    }
  }
  return found.sort((a, b) => a.place.index - b.place.index);
}

/** Those of the top level, ground first. @param {Build} build @returns {Finding[]} */
function listPlaces({ levels }) {
  return [...levels[levels.length - 1].places]
    .sort((a, b) => Number(b.isGround) - Number(a.isGround))
    .map((place) => ({ topic: 'places', place, verdict: '', subjects: [], detail: '' }));
}

/** @param {Place | undefined} place @param {Reference} reference @returns {boolean} */
function liesIn(place, reference) {
  if (!place || place.level > reference.level) return false;
  return place.level < reference.level
    ? liesIn(place.parent, reference)
    : place.key === reference.key;
}

export class Review {
  /** @type {Map<string, Finding[]>} */
  #lists = new Map();
  /** @type {Finding[] | undefined} */
  #linksAndStraits;

  /** @param {Build} after @param {Comparison | undefined} comparison */
  constructor(after, comparison) {
    this.after = after;
    this.comparison = comparison;
    /** @type {Topic[]} */
    this.topics = comparison
      ? [...CHANGE_TYPES, ...PLAY_TOPICS, 'warnings']
      : ['places', 'warnings'];
  }

  /** @param {keyof import('./build.js').Knowledge} what */
  #bothKnow(what) {
    return Boolean(this.after.knows[what] && this.comparison?.before.knows[what]);
  }

  /** Why there is no list, if there is none. @param {Topic} topic */
  whyUnknown(topic) {
    const lacking = (/** @type {string} */ what) =>
      `One of the two builds does not tell its ${what}.`;
    if (topic === 'reshaped' && !this.comparison?.hasOutlines)
      return 'Outlines on two canvases are not compared.';
    if (topic === 'ports' && !this.#bothKnow('links')) return lacking(topic);
    if (topic === 'data' && !this.#bothKnow('data')) return lacking(topic);
    if (topic === 'straits' && !this.#bothKnow('links') && !this.#links(topic).length)
      return lacking(topic);
    if (topic === 'warnings' && !this.after.knows.warnings)
      return 'This build does not tell its warnings.';
    return '';
  }

  /** @param {Topic} topic */
  #links(topic) {
    this.#linksAndStraits ??= this.comparison ? compareLinks(this.comparison) : [];
    return this.#linksAndStraits.filter((each) => each.topic === topic);
  }

  /** @param {Topic} topic @param {number} level */
  #find(topic, level) {
    const { after, comparison } = this;
    const type = changeTypeOf(topic);
    if (topic === 'places') return listPlaces(after);
    if (topic === 'warnings')
      return comparison && this.#bothKnow(topic)
        ? compareWarnings(comparison)
        : listWarnings(after);
    if (!comparison || this.whyUnknown(topic)) return [];
    if (type) return listChanges(comparison, level, type);
    if (topic === 'ports') return comparePorts(comparison);
    if (topic === 'data') return LEVELS.flatMap((_, each) => compareData(comparison, each));
    return this.#links(topic);
  }

  /**
   * @param {Topic} topic
   * @param {number} level only matters to a change of keys
   * @param {Reference} [within] a place that they lie in, before or after
   */
  findings(topic, level, within) {
    const id = changeTypeOf(topic) ? `${topic} ${level}` : topic;
    const all = this.#lists.get(id) ?? this.#find(topic, level);
    this.#lists.set(id, all);
    if (!within || topic === 'places') return all;
    return all.filter(({ place, other }) => this.#isIn(place, within) || this.#isIn(other, within));
  }

  /** @param {Place | undefined} place @param {Reference} within */
  #isIn(place, within) {
    return liesIn(place, within) || liesIn(place && this.comparison?.counterpartOf(place), within);
  }

  /**
   * How many keys of a level changed in any way, be it only in a link or a value.
   * @param {number} level @param {Reference} [within]
   */
  countChanged(level, within) {
    const changes = [...(this.comparison?.changesAt(level).values() ?? [])];
    const findings = PLAY_TOPICS.flatMap((topic) => this.findings(topic, level));
    const keys = new Set();
    /** @param {Place | undefined} place */
    const count = (place) => {
      if (place?.level === level && (!within || this.#isIn(place, within))) keys.add(place.key);
    };
    for (const { place } of changes) count(place);
    for (const { place, other } of findings) [place, other].forEach(count);
    return keys.size;
  }

  /**
   * What to list when nothing was asked for: the first topic that has a change.
   * @param {number} level @param {Reference} [within]
   */
  firstTopic(level, within) {
    /** @param {Topic} topic */
    const hasNews = (topic) =>
      this.findings(topic, level, within).some(({ verdict, place }) =>
        topic === 'warnings'
          ? verdict === 'added'
          : changeTypeOf(topic) || !level || place.level === level,
      );
    if (!this.comparison) return within ? 'warnings' : 'places';
    return this.topics.find(hasNews) ?? this.topics[0];
  }
}
