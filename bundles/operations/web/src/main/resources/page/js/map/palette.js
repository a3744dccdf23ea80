// The map's colours, and the legend that explains them.

import { colour, darkMode, element } from "../dom.js";
import { HEALTH, isSeverity } from "../health.js";

const NAMES = ["band", "text", "quiet", "accent", "cable", "switch", "host", "unknown", ...Object.keys(HEALTH)];

/** Its lightness runs one way, away from the background's, so it can be read without telling hues apart. */
const loadColour = (share) =>
  darkMode.matches ? d3.interpolateViridis(0.1 + share * 0.9) : d3.interpolateYlGnBu(0.08 + share * 0.85);

export function palette(byLoad) {
  const ink = Object.fromEntries(NAMES.map((name) => [name, colour(name)]));
  const ramp = d3.range(101).map((step) => loadColour(step / 100));
  const ofLoad = (share) => (share === null ? ink.unknown : ramp[Math.round(Math.min(share, 1) * 100)]);
  return {
    ...ink,
    ofNode: (node) => (byLoad ? ofLoad(node.load) : ink[node.health ?? (node.tier === 0 ? "host" : "switch")]),
    ofCable: (link) => (byLoad && link.load !== null ? ofLoad(link.load) : ink.cable),
    on: (background) => (d3.lab(background).l > 56 ? "#14202b" : "#ffffff"),
  };
}

export function legend(byLoad, { nodes, links }) {
  const swatch = (background, kind = "") => {
    const made = element("span", { class: `swatch ${kind}` });
    made.style.background = background;
    return made;
  };
  const ramp = `linear-gradient(90deg, ${d3.quantize(loadColour, 6)})`;
  const drawn = new Set([...(byLoad ? [] : nodes), ...links].map(({ health }) => health));
  const healths = Object.entries(HEALTH).filter(([health]) => isSeverity(health) || drawn.has(health));
  return [
    byLoad
      ? element("span", {}, "0", swatch(ramp, "ramp"), "100%")
      : element("span", {}, swatch(colour("switch")), "No finding"),
    byLoad && element("span", {}, swatch(colour("unknown")), "Unknown"),
    healths.map(([health, text]) => element("span", { class: health }, text)),
  ];
}
