// Paints one frame of the map.

import { count, shortName } from "../format.js";
import { isSeverity, rank } from "../health.js";
import { paintCables, paintMarkedCables } from "./cables.js";
import { boxOf, GUTTER, hasRoomForName, MARK_RADIUS, markOf } from "./geometry.js";

const TIER_NAMES = ["Hosts", "Leaves", "Spines", "Cores"];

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
  // Tiles narrower than a pixel overlap, and a well one must not cover a sick one.
  d3.sort(boxes, ({ node }) => -rank(node)).forEach((box) => paintTile(pen, box, ink));
  const near = new Set(scene.chosen?.links.flatMap((link) => [link.a, link.b]));
  boxes.filter(({ node }) => near.has(node)).forEach((box) => outline(pen, box, ink.accent, 1));
  boxes
    .filter(({ node }) => node === scene.chosen || node === scene.pointed)
    .forEach((box) => outline(pen, box, ink.text, 2));
  boxes.filter(({ node }) => isSeverity(node.health)).forEach((box) => paintMark(pen, box, ink));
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

function paintTile(pen, { node, x, y, width, height }, ink) {
  const background = ink.ofNode(node);
  pen.fillStyle = background;
  pen.fillRect(x, y, width, height);
  if (hasRoomForName({ width, height })) {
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
function paintMark(pen, box, ink) {
  const { health } = box.node;
  const critical = health === "critical";
  const { x, y, radius: r } = markOf(box);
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
  pen.beginPath();
  corners.forEach(([dx, dy]) => pen.lineTo(x + dx, y + dy));
  pen.closePath();
  Object.assign(pen, { fillStyle: ink[health], strokeStyle: ink.text, lineWidth: 1 });
  pen.fill();
  pen.stroke();
}
