// Paints one frame of the map.

import { count, shortName } from "../format.js";
import { paintCables, paintMarkedCables } from "./cables.js";

/** The room at the left for the tiers' names. */
export const GUTTER = 72;

const TIER_NAMES = ["Hosts", "Leaves", "Spines", "Cores"];
const LEAST_LABELLED = { width: 40, height: 11 };
const MARK_RADIUS = 6;

export function paint(pen, scene) {
  const { layout, ink, width, x } = scene;
  pen.clearRect(0, 0, width, layout.height);
  pen.textBaseline = "middle";
  layout.bands.forEach((band) => paintBand(pen, band, ink, width));

  pen.save();
  pen.beginPath();
  pen.rect(GUTTER - MARK_RADIUS, 0, width, layout.height);
  pen.clip();
  const boxes = [...layout.tiles.values()].filter(scene.isVisible).map((tile) => boxOf(tile, x));
  paintCables(pen, scene);
  paintMarkedCables(pen, scene);
  pen.font = "10px system-ui, sans-serif";
  pen.textAlign = "center";
  boxes.forEach((box) => paintTile(pen, box, ink));
  const near = new Set(scene.chosen?.links.flatMap((link) => [link.a, link.b]));
  boxes.filter(({ node }) => near.has(node)).forEach((box) => outline(pen, box, ink.accent, 1));
  boxes
    .filter(({ node }) => node === scene.chosen || node === scene.pointed)
    .forEach((box) => outline(pen, box, ink.text, 2));
  boxes.filter(({ node }) => node.severity).forEach((box) => paintMark(pen, box, ink));
  pen.restore();
}

function paintBand(pen, { tier, top, height, count: nodes }, ink, width) {
  pen.fillStyle = ink.band;
  pen.fillRect(0, top, width, Math.max(height, 36));
  pen.textAlign = "left";
  pen.fillStyle = ink.text;
  pen.font = "600 11px system-ui, sans-serif";
  pen.fillText(TIER_NAMES[tier] ?? `Tier ${tier}`, 14, top + 12);
  pen.fillStyle = ink.quiet;
  pen.font = "11px system-ui, sans-serif";
  pen.fillText(count(nodes), 14, top + 26);
}

/** On whole pixels, or thousands of small tiles would shimmer. */
function boxOf({ node, left, width, top, height }, x) {
  const [x0, x1, y0, y1] = [x(left), x(left + width), top, top + height].map(Math.round);
  const gap = x1 - x0 > 24 ? 2 : x1 - x0 > 2 ? 1 : 0;
  return { node, x: x0, y: y0, width: Math.max(1, x1 - x0 - gap), height: Math.max(1, y1 - y0 - Math.max(gap, 1)) };
}

function paintTile(pen, { node, x, y, width, height }, ink) {
  const background = ink.ofNode(node);
  pen.fillStyle = background;
  pen.fillRect(x, y, width, height);
  if (width >= LEAST_LABELLED.width && height + 2 >= LEAST_LABELLED.height) {
    pen.fillStyle = ink.on(background);
    pen.fillText(
      shortened(pen, shortName(node.name) || node.guid, width),
      x + width / 2,
      y + height / 2 + 0.5,
      width - 4,
    );
  }
}

/** Names differ at their ends, so the start goes. A name that is only a little too long is squeezed instead. */
function shortened(pen, name, width) {
  const letters = [...name];
  const fitting = Math.floor((letters.length * width * 1.35) / pen.measureText(name).width);
  return fitting >= letters.length ? name : `…${letters.slice(-Math.max(1, fitting - 2)).join("")}`;
}

function outline(pen, { x, y, width, height }, colour, thickness) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: thickness });
  pen.strokeRect(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
}

/** A mark keeps its size however small its tile is, so that one fault in thousands of nodes still shows. */
function paintMark(pen, { node, x, y, width, height }, ink) {
  const critical = node.severity === "critical";
  const roomy = width >= LEAST_LABELLED.width;
  const r = roomy ? MARK_RADIUS - 1 : MARK_RADIUS;
  const corners = critical
    ? [
        [0, -r],
        [r, 0],
        [0, r],
        [-r, 0],
      ]
    : [
        [0, -r],
        [r, r * 0.8],
        [-r, r * 0.8],
      ];
  const [cx, cy] = roomy ? [x + width - 2, y] : [x + width / 2, y + height / 2];
  pen.beginPath();
  corners.forEach(([dx, dy]) => pen.lineTo(cx + dx, cy + dy));
  pen.closePath();
  Object.assign(pen, { fillStyle: ink[node.severity], strokeStyle: ink.text, lineWidth: 1 });
  pen.fill();
  pen.stroke();
}
