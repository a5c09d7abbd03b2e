// Walks a card's buttons by the arrows, and keeps the focus in it when it is drawn anew.

/** @param {Element} within @returns {HTMLElement[]} */
const controlsOf = (within) =>
  [...within.querySelectorAll('button:enabled, input, select, summary')].flatMap((control) =>
    control instanceof HTMLElement && control.checkVisibility() ? [control] : [],
  );

/**
 * The control that starts nearest to `from`, in the next line of them.
 * @param {HTMLElement} from @param {HTMLElement[]} onward those after or before it, nearest first
 */
function controlInNextLine(from, onward) {
  /** @param {DOMRect} a @param {DOMRect} b */
  const shareLine = (a, b) => Math.abs(a.y + a.height / 2 - b.y - b.height / 2) < a.height / 2;
  const own = from.getBoundingClientRect();
  const others = onward
    .map((control) => ({ control, box: control.getBoundingClientRect() }))
    .filter(({ box }) => !shareLine(box, own));
  return others
    .filter(({ box }) => shareLine(box, others[0].box))
    .sort((a, b) => Math.abs(a.box.x - own.x) - Math.abs(b.box.x - own.x))[0]?.control;
}

/** @param {HTMLElement} card */
export function walkByArrows(card) {
  card.addEventListener('keydown', (event) => {
    const { target, key, altKey, ctrlKey, metaKey } = event;
    if (!(target instanceof HTMLButtonElement) || altKey || ctrlKey || metaKey) return;
    const controls = controlsOf(card);
    const position = controls.indexOf(target);
    const list = controlsOf(target.closest('.links') ?? card);
    /** @type {Record<string, (() => HTMLElement | undefined) | undefined>} */
    const moves = {
      ArrowLeft: () => controls[position - 1],
      ArrowRight: () => controls[position + 1],
      ArrowUp: () => controlInNextLine(target, controls.slice(0, position).reverse()),
      ArrowDown: () => controlInNextLine(target, controls.slice(position + 1)),
      Home: () => list[0],
      End: () => list.at(-1),
    };
    if (!moves[key]) return;
    event.preventDefault();
    moves[key]()?.focus();
  });
}

/**
 * Where a walk through the card begins: at the link to `path` if there is one, or at its lists.
 * @param {HTMLElement} card
 */
export function entranceOf(card, path = '') {
  const controls = controlsOf(card);
  const listed = controls.filter((control) => control.matches('.links [data-path]'));
  return (
    [...listed, ...controls].find((control) => control.dataset.path === path) ??
    listed[0] ??
    controls[0]
  );
}

/**
 * Notes which control has the focus.
 * @param {HTMLElement} card @param {Element} focused
 * @returns {() => HTMLElement} finds its like in the card as it is by then
 */
export function bookmark(card, focused) {
  /** @param {Element} control */
  const nameOfControl = (control) => control.id || control.textContent;
  /** @param {HTMLElement[]} controls */
  const alike = (controls) =>
    controls.filter((each) => nameOfControl(each) === nameOfControl(focused));
  const earlier = controlsOf(card);
  const position = earlier.findIndex((control) => control === focused);
  const turn = alike(earlier).findIndex((control) => control === focused);
  return () => {
    const controls = controlsOf(card);
    const namesakes = alike(controls);
    return (
      namesakes[turn] ?? namesakes[0] ?? controls[Math.min(position, controls.length - 1)] ?? card
    );
  };
}
