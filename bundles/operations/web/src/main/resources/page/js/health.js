// The health of nodes and cables: a key of HEALTH, which is also a colour and a class, or null for what is seen to be well.

import { element } from "./dom.js";
import { sentence, shortName } from "./format.js";

/** The worst first. */
export const HEALTH = {
  critical: "Critical",
  warning: "Warning",
  "cut-off": "Cut off",
  unseen: "Not seen",
  muted: "Muted",
};

const ORDER = [...Object.keys(HEALTH), null];

/** Sorts the worst first. */
export const rank = ({ health }) => ORDER.indexOf(health);

export const isSeverity = (health) => health === "critical" || health === "warning";

export const healthOfFinding = ({ mute, severity }) => (mute ? "muted" : severity);

const worst = (healths) => ORDER.find((health) => healths.includes(health)) ?? null;

export function healthOfNode(node) {
  // Marks on all neighbours of a dead switch would hide which one died.
  const showsEffects = node.tier === 0 && node.state === "seen" && !node.cutOffBy;
  return worst([
    ...node.findings.filter((finding) => showsEffects || !finding.isFolded).map(healthOfFinding),
    node.cutOffBy && (node.cutOffBy.mute ? "muted" : "cut-off"),
    node.state !== "seen" && "unseen",
  ]);
}

export const healthOfLink = ({ findings, state }) =>
  worst(findings.map(healthOfFinding)) ?? (state === "active" || state === "unwatched" ? null : "unseen");

/** All that is wrong with a node or not known of it, each as an element with its mark. */
export function healthLabels({ findings, cutOffBy, state }) {
  const labels = new Map(
    findings.map((finding) => [sentence(finding.kind) + (finding.mute ? " (muted)" : ""), healthOfFinding(finding)]),
  );
  if (cutOffBy && !findings.includes(cutOffBy)) {
    labels.set(`Cut off by ${shortName(cutOffBy.near.name) || cutOffBy.near.node}`, "cut-off");
  }
  if (state !== "seen") {
    labels.set(state === "unwatched" ? "Not watched by this instance" : "Not seen in the last sweep", "unseen");
  }
  return [...labels].map(([text, health]) => element("span", { class: health }, text));
}
