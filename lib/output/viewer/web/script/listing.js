// Which list the sidebar shows, and which of its rows was opened last.
import { changeTypeOf, isSameFinding, narrowed } from './review.js';

/** @typedef {import('./review.js').Filter} Filter */
/** @typedef {import('./review.js').Review} Review */

export class Listing {
  /** @type {import('./review.js').Finding | undefined} */
  opened;

  /**
   * @param {Review} review @param {number} level
   * @param {Partial<Filter>} asked with no topic, or one that the page lacks, the first with a change
   */
  constructor(review, level, asked) {
    const topic = review.topics.find((each) => each === asked.topic);
    const { within } = asked;
    this.review = review;
    this.level = level;
    this.isAskedFor = Boolean(topic);
    /** @type {Filter} */
    this.filter = topic ? { ...asked, topic } : { within, topic: review.firstTopic(level, within) };
    /** Those of its topic and place, whatever their verdict and subject. */
    this.candidates = review.findings(this.filter.topic, level, within);
    this.rows = narrowed(this.candidates, this.filter);
  }

  /** Equal for two listings that differ only by their builds. */
  get name() {
    const { topic, verdict, subject, within } = this.filter;
    const level = changeTypeOf(topic) && this.level;
    return JSON.stringify([topic, level, verdict, subject, within?.level, within?.key]);
  }

  /** From now on, the list does not give way to another. @param {import('./review.js').Finding} finding */
  keep(finding) {
    this.opened = finding;
    this.isAskedFor = true;
  }

  /** The same list for other builds. @param {Review} review */
  renewed(review) {
    const { filter, level, opened, isAskedFor } = this;
    const next = new Listing(review, level, isAskedFor ? filter : { within: filter.within });
    next.opened = opened && next.rows.find((row) => isSameFinding(row, opened));
    return next;
  }
}
