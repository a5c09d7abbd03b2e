// What the editor draws over the map. The context is scaled to CSS pixels.

/** @typedef {import('../camera.js').Camera} Camera */
/** @typedef {import('../gestures.js').Point} Point */

/**
 * @typedef {object} Sketch A line of the designer's, until the map shows what it did.
 * @property {'cut' | 'brush' | 'loop' | 'way'} shape
 * @property {Point[]} points of the map
 * @property {number} width of a brush, in the map's pixels
 * @property {boolean} [isRefused]
 */

/** @typedef {{x: number, y: number, text: string, isBad?: boolean, hasRing?: boolean}} Flag */

const SKETCH_INK = '#1f4fd8';
const FAULT_INK = '#c4361c';
const FLAG_HEIGHT = 20;
const FLAG_RISE = 17;
const LONGEST_FLAG = 40;

/** @param {CanvasRenderingContext2D} context @param {string} ink @param {number} width */
function strokeWithHalo(context, ink, width) {
  Object.assign(context, { strokeStyle: '#ffffffdd', lineWidth: width + 2.5 }).stroke();
  Object.assign(context, { strokeStyle: ink, lineWidth: width }).stroke();
}

/** @param {CanvasRenderingContext2D} context @param {Point} at @param {number} radius */
function traceCircle(context, { x, y }, radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Sketch} sketch */
export function drawSketch(context, camera, { shape, points, width, isRefused }) {
  const shift = camera.nearest(points[0].x) - points[0].x;
  const corners = points.map(({ x, y }) => camera.toScreen(x + shift, y));
  const ink = isRefused ? FAULT_INK : SKETCH_INK;
  context.save();
  Object.assign(context, { lineCap: 'round', lineJoin: 'round' });
  context.beginPath();
  context.moveTo(corners[0].x - 0.01, corners[0].y); // a line of no length would not show
  for (const { x, y } of corners) context.lineTo(x, y);
  if (shape === 'brush') {
    const lineWidth = Math.max(width * camera.zoom, 2);
    Object.assign(context, { strokeStyle: `${ink}66`, lineWidth }).stroke();
  } else if (shape === 'loop') {
    context.closePath();
    Object.assign(context, { fillStyle: `${ink}1f` }).fill();
    context.setLineDash([5, 5]);
    strokeWithHalo(context, ink, 1.5);
  } else {
    if (shape === 'way') context.setLineDash([2, 6]);
    strokeWithHalo(context, ink, 2);
    context.setLineDash([]);
    for (const end of [corners[0], corners[corners.length - 1]]) {
      traceCircle(context, end, 2);
      strokeWithHalo(context, ink, 3);
    }
  }
  context.restore();
}

/** @param {CanvasRenderingContext2D} context @param {Point} at @param {number} width */
export function drawBrushTip(context, at, width) {
  traceCircle(context, at, Math.max(width / 2, 1.5));
  strokeWithHalo(context, SKETCH_INK, 1.2);
}

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Flag} flag */
export function drawFlag(context, camera, { x, y, text, isBad, hasRing }) {
  const at = camera.toScreen(camera.nearest(x + 0.5), y + 0.5);
  if (!camera.shows(at)) return;
  const ink = isBad ? FAULT_INK : SKETCH_INK;
  const brief = text.length > LONGEST_FLAG ? `${text.slice(0, LONGEST_FLAG)}…` : text;
  context.save();
  Object.assign(context, { font: '600 11.5px Inter, system-ui, sans-serif', lineJoin: 'round' });
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle', fillStyle: ink });
  const width = context.measureText(brief).width + 14;
  const bottom = at.y - FLAG_RISE;
  context.beginPath();
  context.roundRect(at.x - width / 2, bottom - FLAG_HEIGHT, width, FLAG_HEIGHT, 6);
  context.moveTo(at.x + 5, bottom);
  context.lineTo(at.x, bottom + 8);
  context.lineTo(at.x - 5, bottom);
  strokeWithHalo(context, ink, 0.5);
  context.fill();
  Object.assign(context, { fillStyle: '#fff' }).fillText(brief, at.x, bottom - FLAG_HEIGHT / 2);
  if (hasRing) {
    traceCircle(context, at, 7);
    strokeWithHalo(context, ink, 2);
  }
  context.restore();
}
