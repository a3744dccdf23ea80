// Paints the cables between switches: each one where there are few in view, and else a ribbon for each bundle.

import { rank } from "../health.js";
import { endsOf } from "./layout.js";

const MOST_CABLES = 700;
const MOST_SICK_CABLES = 300;
const DASHES = { critical: [5, 3], unseen: [2, 3] };

export function paintCables(pen, scene) {
  const { layout, ink, x, isVisible } = scene;
  const visible = layout.trunks.filter(({ ends }) => ends.every(isVisible));
  if (visible.length <= MOST_CABLES) {
    for (const { link } of visible) {
      paintCable(pen, scene, link, { colour: ink.ofCable(link), width: 1, alpha: 0.5, dash: DASHES[link.health] });
    }
    return;
  }
  pen.fillStyle = ink.cable;
  pen.globalAlpha = 0.2;
  for (const [{ grid: upper, band: above }, { grid: lower, band: below }] of layout.bundles) {
    // Every pod shares the top tier, so the ribbons gather under its middle.
    const wide = upper.width > lower.width * 1.5;
    const [from, to] = wide
      ? [0.2 + lower.left * 0.6, 0.2 + (lower.left + lower.width) * 0.6]
      : [upper.left, upper.left + upper.width];
    const [y0, y1] = [above.top + above.height, below.top];
    const middle = (y0 + y1) / 2;
    pen.beginPath();
    pen.moveTo(x(from), y0);
    pen.bezierCurveTo(x(from), middle, x(lower.left), middle, x(lower.left), y1);
    pen.lineTo(x(lower.left + lower.width), y1);
    pen.bezierCurveTo(x(lower.left + lower.width), middle, x(to), middle, x(to), y0);
    pen.fill();
  }
  pen.globalAlpha = 1;
}

/** Those of the nodes that the reader looks at, and those not known to be well, at any zoom. */
export function paintMarkedCables(pen, scene) {
  const { links, ink, chosen, pointed } = scene;
  for (const node of [chosen, pointed].filter(Boolean)) {
    node.links.forEach((link) => paintCable(pen, scene, link, { colour: ink.accent, width: 1.2, alpha: 0.8 }));
  }
  const all = links.filter(({ health }) => health);
  // A sample of very many unseen cables would look like a fault in one place.
  const sick = all.length > MOST_SICK_CABLES ? all.filter(({ health }) => health !== "unseen") : all;
  // The worst are painted last, to lie on top.
  for (const link of d3.sort(sick, rank).slice(0, MOST_SICK_CABLES).reverse()) {
    // A cause must stand out among its effects.
    const width = link.findings.some(({ isFolded }) => !isFolded) ? 2.2 : 1.2;
    paintCable(pen, scene, link, { colour: ink[link.health], width, alpha: 1, dash: DASHES[link.health] });
  }
}

function paintCable(pen, { layout, x }, link, { colour, width, alpha, dash = [] }) {
  const [upper, lower] = endsOf(link, layout.tiles);
  // A host under its own leaf needs no line to say so.
  if (!upper || !lower || (lower.node.tier === 0 && upper.node.tier === 1 && upper.left === lower.grid.left)) {
    return;
  }
  const [x0, x1] = [upper, lower].map((tile) => x(tile.left + tile.width / 2));
  const level = upper.band === lower.band;
  const [y0, y1] = [level ? upper.top : upper.top + upper.height, lower.top];
  const bend = level ? Math.max(0, y0 - 30) : (y0 + y1) / 2;
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, globalAlpha: alpha });
  pen.setLineDash(dash);
  pen.beginPath();
  pen.moveTo(x0, y0);
  pen.bezierCurveTo(x0, bend, x1, bend, x1, y1);
  pen.stroke();
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}
