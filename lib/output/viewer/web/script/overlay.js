// What is drawn over the tiles anew for each frame. The context is scaled to CSS pixels.
import { cssColor } from './dom.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./camera.js').Camera} Camera */
/** @typedef {import('./markers.js').Marker} Marker */
/** @typedef {{x: number, y: number}} Spot */

// A place narrower than this on the screen is easily missed, and gets a dot.
const LEAST_SEEN = 9;
// A click this near is on a mark.
const MARK_REACH = 7;

// How wide a usual location must be on the screen.
const LEAST_FOR_STRAITS = 10;
const LEAST_FOR_PORTS = 44;

export const STRAIT_INK = 0xa3246b;
export const PORT_INK = 0x1d4e7a;

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Place} place */
export function drawHover(context, camera, place) {
  const { build, level, index } = place;
  const holder = build.holders[level];
  const rows = build.boundsOf(place);
  const { x0, x1, y0, y1 } = camera.seen;
  context.beginPath();
  for (const box of build.raster.windows({
    x0,
    x1,
    y0: Math.max(y0, rows.y0),
    y1: Math.min(y1, rows.y1),
  })) {
    build.raster.eachRun(box, (owner, from, to, y) => {
      if (holder[owner] !== index) return;
      const corner = camera.toScreen(from + box.shift, y);
      context.rect(corner.x, corner.y, (to - from) * camera.zoom, camera.zoom);
    });
  }
  context.fillStyle = '#1f4fd82b';
  context.fill();
}

/** Where a mark is on the screen, unless it does not show. @param {Camera} camera @param {Marker} marker */
function placeMarker(camera, { points, span }) {
  if (span * camera.zoom > LEAST_SEEN) return undefined;
  const near = camera.nearest(points[0].x);
  const [start, end = start] = points.map(({ x, y }) =>
    camera.toScreen(camera.nearest(x + 0.5, near), y + 0.5),
  );
  const middle = { x: (start.x + end.x) / 2, y: (start.y + end.y) / 2 };
  return [start, middle, end].some((at) => camera.shows(at)) ? { start, middle, end } : undefined;
}

/** @param {Camera} camera @param {Marker[]} markers @param {Spot} at on the screen */
export function nearestMarker(camera, markers, at) {
  let least = MARK_REACH;
  let nearest;
  for (const marker of markers) {
    const middle = placeMarker(camera, marker)?.middle;
    const distance = middle ? Math.hypot(middle.x - at.x, middle.y - at.y) : Infinity;
    if (distance <= least) [least, nearest] = [distance, marker];
  }
  return nearest;
}

/** @param {CanvasRenderingContext2D} context @param {Spot} at @param {number} radius @param {Marker} marker */
function drawMark(context, { x, y }, radius, { finding, color }) {
  const isWarning = finding.topic === 'warnings';
  context.beginPath();
  if (isWarning) {
    context.moveTo(x, y - 1.9 * radius);
    context.lineTo(x + 1.8 * radius, y + 1.3 * radius);
    context.lineTo(x - 1.8 * radius, y + 1.3 * radius);
    context.closePath();
  } else {
    context.arc(x, y, radius, 0, 2 * Math.PI);
  }
  const strokeStyle = isWarning ? '#4a3200' : '#fff';
  Object.assign(context, { fillStyle: cssColor(color), strokeStyle, lineWidth: 1 });
  context.fill();
  context.stroke();
}

/** @param {CanvasRenderingContext2D} context @param {Camera} camera @param {Marker[]} markers */
export function drawMarkers(context, camera, markers) {
  for (const marker of markers) {
    const placed = placeMarker(camera, marker);
    if (!placed) continue;
    const { start, middle, end } = placed;
    const weight = marker.isOpened ? 1.7 : 1;
    if (Math.hypot(end.x - start.x, end.y - start.y) > MARK_REACH) {
      context.beginPath();
      context.moveTo(start.x, start.y);
      context.lineTo(end.x, end.y);
      Object.assign(context, { strokeStyle: cssColor(marker.color), lineWidth: 2 * weight });
      context.stroke();
    }
    drawMark(context, middle, (camera.zoom < 1 ? 2.5 : 3.5) * weight, marker);
  }
}

/**
 * Straits, and ports once there is room for them.
 * @param {CanvasRenderingContext2D} context @param {Camera} camera
 * @param {import('./build.js').Build} build
 */
export function drawLinks(context, camera, { ways, spans }) {
  const [top, bottom] = [camera.seen.y0 - 1, camera.seen.y1 + 1];
  const size = camera.zoom * spans[0].ground;
  /** @param {{x: number, y: number}} point @param {number} near */
  const onScreen = ({ x, y }, near) => camera.toScreen(camera.nearest(x + 0.5, near), y + 0.5);
  /** @param {{x: number, y: number}} at @param {number} color */
  const drawDot = ({ x, y }, color) => {
    context.beginPath();
    context.arc(x, y, size < LEAST_FOR_PORTS ? 2 : 3.2, 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: cssColor(color), strokeStyle: '#fff', lineWidth: 1 });
    context.fill();
    context.stroke();
  };
  for (const { points } of size < LEAST_FOR_PORTS ? [] : ways.portsWithin(top, bottom)) {
    const at = onScreen(points[0], camera.x);
    if (camera.shows(at)) drawDot(at, PORT_INK);
  }
  for (const { points } of size < LEAST_FOR_STRAITS ? [] : ways.straitsWithin(top, bottom)) {
    const [start, end] = points.map((point) => onScreen(point, camera.nearest(points[0].x)));
    if (!camera.shows(start) && !camera.shows(end)) continue;
    context.beginPath();
    context.moveTo(start.x, start.y);
    context.lineTo(end.x, end.y);
    Object.assign(context, { strokeStyle: cssColor(STRAIT_INK), lineWidth: 2 });
    context.stroke();
    drawDot(start, STRAIT_INK);
    drawDot(end, STRAIT_INK);
  }
}
