// What is drawn over the tiles anew for each frame. The context is scaled to CSS pixels.
import { CHANGE_COLORS, blend } from './colors.js';
import { cssColor } from './dom.js';

/** @typedef {import('./build.js').Place} Place */
/** @typedef {import('./camera.js').Camera} Camera */
/**
 * @typedef {{x: number, y: number, span: number, type: import('./compare.js').ChangeType}} Marker
 */

// A place narrower than this on the screen is easily missed, and gets a dot.
const LEAST_SEEN = 9;

// How wide a usual location must be on the screen.
const LEAST_FOR_STRAITS = 10;
const LEAST_FOR_PORTS = 44;

export const STRAIT_INK = 0xa3246b;
export const PORT_INK = 0x1d4e7a;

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
    if (!camera.shows(at)) continue;
    context.beginPath();
    context.arc(at.x, at.y, radius, 0, 2 * Math.PI);
    context.fillStyle = cssColor(markerColor(type));
    context.fill();
    context.stroke();
  }
}

/**
 * Straits, and ports once there is room for them.
 * @param {CanvasRenderingContext2D} context @param {Camera} camera
 * @param {import('./build.js').Build} build
 */
export function drawLinks(context, camera, { straits, ports, spans }) {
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
  for (const { points } of size < LEAST_FOR_PORTS ? [] : ports) {
    const at = onScreen(points[0], camera.x);
    if (camera.shows(at)) drawDot(at, PORT_INK);
  }
  for (const { points } of size < LEAST_FOR_STRAITS ? [] : straits) {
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

/** @param {Marker['type']} type */
export const markerColor = (type) => blend(CHANGE_COLORS[type], 0, 0.15);
