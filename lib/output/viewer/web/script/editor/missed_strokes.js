// The strokes that were refused after the designer had gone on, and so would pass unseen.
import { countOf, make } from '../dom.js';
import { announce } from '../toast.js';
import { makeCross, withId } from './controls.js';
import { makeRefusal } from './problems.js';

/** They stay listed until they are dismissed, or the draft is applied. */
export class MissedStrokes {
  #count = 0;
  #title = make('strong', '');
  #reasons = make('div', '');
  element = withId(
    'missed',
    make(
      'div',
      '',
      make(
        'div',
        'heading',
        this.#title,
        makeCross('missed-close', 'Dismiss', () => this.clear()),
      ),
      this.#reasons,
    ),
  );

  constructor() {
    this.clear();
  }

  /** @param {import('./connection.js').Answer} answer */
  add(answer) {
    const known = new Set([...this.#reasons.children].map(({ textContent }) => textContent));
    this.#reasons.prepend(
      ...makeRefusal(answer).filter(({ textContent }) => !known.has(textContent)),
    );
    this.#title.textContent = `${countOf(++this.#count, 'stroke')} not done`;
    this.element.hidden = false;
    announce('A stroke was not done. The sidebar says why.');
  }

  clear() {
    this.#count = 0;
    this.#reasons.replaceChildren();
    this.element.hidden = true;
  }
}
