// The tools that are drawn with: split and the brush. They stay on for the next stroke.
import { clamp } from '../camera.js';
import { make, offerChoices } from '../dom.js';
import { makeTextField, withId, withLabel } from './controls.js';
import { flagOn } from './pick_tools.js';
import { distanceBetween, lineWords, optionFrom, wordsFor } from './words.js';

/** @typedef {import('../build.js').Place} Place */
/** @typedef {import('../gestures.js').Point} Point */
/** @typedef {import('./editor.js').Editor} Editor */
/** @typedef {import('./editor.js').Tool} Tool */

const WIDEST_BRUSH = 200;
// On the screen: how wide a brush is at first, and how much of the pointer's jitter is smoothed away.
const FIRST_BRUSH = 24;
const JITTER = 1.2;

/** @param {Editor} editor @returns {Place | undefined} */
function loneLocation({ places }) {
  return places.length === 1 && places[0].level === 0 ? places[0] : undefined;
}

/** @param {Editor} editor @param {Point[]} points */
function drawnLine({ viewer: { after, stage } }, points) {
  return lineWords(points, after.raster, clamp(JITTER / stage.camera.zoom, 0.5, 1.5));
}

/**
 * The location that a line is meant to cut: the selected one, unless the line only crosses others.
 * @param {Editor} editor @param {Point[]} points
 */
function locationCut(editor, points) {
  const { after } = editor.viewer;
  /** @type {Map<Place, number>} */
  const lengths = new Map();
  points.slice(1).forEach((to, i) => {
    const from = points[i];
    const length = distanceBetween(from, to);
    for (let step = 0, steps = Math.ceil(length); step < steps; step++) {
      const part = step / steps;
      const under = after.placeAt(from.x + (to.x - from.x) * part, from.y + (to.y - from.y) * part);
      if (under) lengths.set(under, (lengths.get(under) ?? 0) + length / steps);
    }
  });
  const ends = [points[0], points[points.length - 1]].map(({ x, y }) => after.placeAt(x, y));
  const met = [...lengths].sort((a, b) => b[1] - a[1]).map(([place]) => place);
  const crossed = met.filter((place) => !ends.includes(place));
  const selected = loneLocation(editor);
  // A line that stops short in the selected one must not cut a neighbor that it happens to graze.
  if (selected && (crossed.includes(selected) || met[0] === selected)) return selected;
  return crossed[0] ?? met[0] ?? selected;
}

/** @param {Editor} editor @returns {Tool} */
export function splitTool(editor) {
  const name = makeTextField('tool-name', '', 'optional');
  /** @param {Place | undefined} location @param {import('./words.js').Word[]} line */
  const split = async (location, line) => {
    if (!location) return false;
    const named = name.value;
    if (location !== loneLocation(editor)) editor.selector.choose([location]);
    const isDone = await editor.send([
      'split',
      ...wordsFor([location]),
      ...line,
      ...optionFrom('name', name),
    ]);
    if (isDone && name.value === named) name.value = '';
    return isDone;
  };
  return {
    fields: [withLabel('Name of the smaller part', name)],
    followsSelection: true,
    pen: {
      shape: 'cut',
      width: 0,
      finish: (points) => split(locationCut(editor, points), drawnLine(editor, points)),
    },
    describe() {
      const location = loneLocation(editor);
      const count = editor.input.sketch?.points.length ?? 0;
      return {
        title: `Split ${location?.title ?? 'a location'}`,
        hint: 'Drag right across it, or click from point to point, and the last one twice.',
        action: count ? 'Split along the line' : 'Split evenly',
        isReady: count ? count > 1 : Boolean(location),
      };
    },
    submit: () => (editor.input.sketch ? editor.input.finish() : split(loneLocation(editor), [])),
  };
}

/** @param {Editor} editor @returns {Tool} */
export function brushTool(editor) {
  const { viewer, settings } = editor;
  const taker = withId('tool-taker', make('select', ''));
  const bounds = { min: '1', max: String(WIDEST_BRUSH) };
  const size = Object.assign(make('input', ''), { id: 'tool-width', type: 'number', ...bounds });
  const slider = Object.assign(make('input', ''), { type: 'range', min: '0', step: 'any' });
  Object.assign(slider, { max: Math.log2(WIDEST_BRUSH), tabIndex: -1, ariaHidden: 'true' });
  /** @param {number} width @param {HTMLInputElement} [source] is left as it is */
  const resize = (width, source) => {
    settings.width = clamp(Math.round(width) || 1, 1, WIDEST_BRUSH);
    if (source !== size) size.valueAsNumber = settings.width;
    if (source !== slider) slider.valueAsNumber = Math.log2(settings.width);
    viewer.stage.redraw();
  };
  size.addEventListener('input', () => resize(size.valueAsNumber, size));
  size.addEventListener('change', () => resize(size.valueAsNumber));
  slider.addEventListener('input', () => resize(2 ** slider.valueAsNumber, slider));
  resize(
    settings.width ||
      Math.min(FIRST_BRUSH / viewer.stage.camera.zoom, viewer.after.spans[0].ground / 3),
  );
  const fixed = () => (taker.value === 'selected' ? loneLocation(editor) : undefined);
  return {
    fields: [withLabel('Who takes the ground', taker), withLabel('Width in pixels', size, slider)],
    followsSelection: true,
    resize: (step) => resize(settings.width + step * Math.ceil(settings.width / 5)),
    pick({ x, y }) {
      const location = viewer.after.placeAt(x, y);
      editor.selector.choose(location ? [location] : []);
      taker.replaceChildren();
    },
    pen: {
      shape: 'brush',
      get width() {
        return settings.width;
      },
      finish(points) {
        const location =
          fixed() ?? points.map(({ x, y }) => viewer.after.placeAt(x, y)).find(Boolean);
        if (!location) return false;
        const width = [{ option: 'width' }, String(settings.width)];
        return editor.send([
          'give',
          ...wordsFor([location]),
          ...drawnLine(editor, points),
          ...width,
        ]);
      },
    },
    describe() {
      const location = loneLocation(editor);
      /** @type {[string, string][]} */
      const own = location ? [['selected', location.title]] : [];
      offerChoices(taker, [...own, ['start', 'The one where a stroke starts']]);
      return {
        title: 'Brush a border',
        hint: `${fixed() ? `Paint what ${location?.title} is to take.` : 'Start in a location, and push its border out.'} Shift+click picks a taker.`,
        action: editor.input.sketch?.isRefused ? 'Try it again' : undefined,
        flags: location && fixed() ? [flagOn(location, 'takes')] : [],
      };
    },
    submit: () => editor.input.finish(),
  };
}
