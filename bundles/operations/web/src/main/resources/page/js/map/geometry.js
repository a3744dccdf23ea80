// Where tiles and their marks are on the canvas, for both painting and pointing.

import { isSeverity } from "../health.js";

/** The room at the left for the tiers' names. */
export const GUTTER = 72;
export const MARK_RADIUS = 6;

const LEAST_LABELLED = { width: 40, height: 9 };

/** On whole pixels, or thousands of small tiles would shimmer. */
export function boxOf({ node, left, width, top, height }, x) {
  const [x0, x1, y0, y1] = [x(left), x(left + width), top, top + height].map(Math.round);
  const gap = x1 - x0 > 24 ? 2 : x1 - x0 > 2 ? 1 : 0;
  return { node, x: x0, y: y0, width: Math.max(1, x1 - x0 - gap), height: Math.max(1, y1 - y0 - Math.max(gap, 1)) };
}

export const hasRoomForName = ({ width, height }) => width >= LEAST_LABELLED.width && height >= LEAST_LABELLED.height;

/** A mark keeps out of the way of a name. */
export const markOf = ({ x, y, width, height }) =>
  width >= LEAST_LABELLED.width
    ? { x: x + width - 2, y, radius: MARK_RADIUS - 1 }
    : { x: x + width / 2, y: y + height / 2, radius: MARK_RADIUS };

export const centre = (tile, x) => [x(tile.left + tile.width / 2), tile.top + tile.height / 2];

/** A mark covers the tiles around its own, so it is tried first. */
export function tileAt(tiles, x, [across, down]) {
  const marks = tiles.filter(({ node }) => isSeverity(node.health)).map((tile) => [tile, markOf(boxOf(tile, x))]);
  const distance = ([, mark]) => Math.max(Math.abs(mark.x - across), Math.abs(mark.y - down)) - mark.radius;
  const nearest = d3.least(marks, distance);
  if (nearest && distance(nearest) <= 1 && across >= GUTTER - MARK_RADIUS) {
    return nearest[0];
  }
  const share = x.invert(across);
  const holds = ({ left, width, top, height }) =>
    share >= left && share < left + width && down >= top && down < top + height;
  return across < GUTTER ? undefined : tiles.find(holds);
}

/** The nearest tile in a direction. Sideways it stays in its row. */
export function tileBeside(tiles, from, [dx, dy], pixels) {
  const middle = (tile) => tile.left + tile.width / 2;
  const ahead = tiles.filter((tile) =>
    dx ? tile.top === from.top && (tile.left - from.left) * dx > 0 : (tile.top - from.top) * dy > 0,
  );
  const distance = (tile) => Math.abs(middle(tile) - middle(from)) * pixels + Math.abs(tile.top - from.top) * 10;
  return d3.least(ahead, distance) ?? from;
}
