// The tip under the node that the pointer or the keyboard is on.

import { byId, element, fill } from "../dom.js";
import { identity, percent } from "../format.js";
import { healthLabels } from "../health.js";
import { centre } from "./geometry.js";

const tip = byId("tip");

export function showTip(tile, x, width) {
  tip.hidden = !tile;
  if (tile) {
    const { node } = tile;
    const labels = healthLabels(node);
    const lines = [identity(node), `Busiest link: ${percent(node.load)}`, ...(labels.length ? labels : ["No finding"])];
    fill(
      tip,
      element("b", {}, node.name),
      lines.map((line) => element("p", {}, line)),
    );
    tip.style.left = `${Math.max(0, Math.min(centre(tile, x)[0] + 12, width - tip.offsetWidth - 4))}px`;
    tip.style.top = `${tile.top + tile.height + 8}px`;
  }
}

export function scrollToTip() {
  tip.scrollIntoView({ block: "nearest" });
}
