// What is drawn over the tiles anew for each frame. The context is scaled to CSS pixels.
import { CHANGE_COLORS, blend } from './colors.js';
import { cssColor } from './dom.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./camera.js').Camera} Camera */
/** @typedef {{x: number, y: number, span: number, type: import('./compare.js').ChangeType}} Marker */

// A place narrower than this on the screen is easily missed, and gets a dot.
const LEAST_SEEN = 9;

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Place} location */
export function drawHover(context, camera, location) {
  const { build, index } = location;
  const rows = build.rowsOf(location);
  const { x0, x1, y0, y1 } = camera.seen;
  context.beginPath();
  for (const box of build.raster.windows({
    x0,
    x1,
    y0: Math.max(y0, rows.y0),
    y1: Math.min(y1, rows.y1),
  })) {
    build.raster.eachRun(box, (owner, from, to, y) => {
      if (owner !== index) return;
      const corner = camera.toScreen(from + box.shift, y);
      context.rect(corner.x, corner.y, (to - from) * camera.zoom, camera.zoom);
    });
  }
  context.fillStyle = '#1f4fd82b';
  context.fill();
}

/**
 * Dots for changes that are too small to see, and for those that only the other build has.
 * @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Marker[]} markers
 */
export function drawMarkers(context, camera, markers) {
  const radius = camera.zoom < 1 ? 2.5 : 3.5;
  context.lineWidth = 1;
  context.strokeStyle = '#fff';
  for (const { x, y, span, type } of markers) {
    if (span * camera.zoom > LEAST_SEEN) continue;
    const at = camera.toScreen(camera.nearest(x + 0.5), y + 0.5);
    if (at.x < 0 || at.x > camera.width || at.y < 0 || at.y > camera.height) continue;
    context.beginPath();
    context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
    context.fillStyle = cssColor(markerColor(type));
    context.fill();
    context.stroke();
  }
}

/** @param {Marker['type']} type */
export const markerColor = (type) => blend(CHANGE_COLORS[type], 0, 0.15);
