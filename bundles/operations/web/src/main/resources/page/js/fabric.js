// Joins the lists of the route `fabric` into a graph, and gives each node and cable its findings, health and load.

import { foldEffects } from "./findings/causes.js";
import { healthOfLink, healthOfNode } from "./health.js";

/** These name a cable but are about its near node, so the far one is not to blame. */
const NODE_FAULTS = new Set(["silent-node", "duplicate-guid", "duplicate-lid"]);

/** Its `open` and `muted` findings have their `effects` folded into them. */
export function join(json) {
  const nodes = json.nodes.map((node) => ({ ...node, links: [], findings: [], cutOffBy: null, load: null }));
  const links = json.links.map((link) => ({ ...link, a: nodes[link.a], b: nodes[link.b], findings: [] }));
  const byGuid = new Map(nodes.map((node) => [node.guid, node]));
  for (const link of links) {
    for (const node of [link.a, link.b]) {
      node.links.push(link);
      node.load = link.load === null ? node.load : Math.max(node.load ?? 0, link.load);
    }
  }
  const causes = foldEffects(json.findings);
  causes.flatMap((cause) => [cause, ...cause.effects]).forEach((finding) => attach(finding, byGuid));
  nodes.forEach((node) => (node.health = healthOfNode(node)));
  links.forEach((link) => (link.health = healthOfLink(link)));
  const [open, muted] = [causes.filter(({ mute }) => !mute), causes.filter(({ mute }) => mute)];
  return { time: json.time, open, muted, nodes, links, byGuid };
}

function attach(finding, byGuid) {
  const known = (ends) => new Set(ends.map((end) => byGuid.get(end?.node)).filter(Boolean));
  known(finding.affected).forEach((node) => (node.cutOffBy = finding));
  if (finding.scope === "subnet") {
    return;
  }
  const far = NODE_FAULTS.has(finding.kind) ? null : finding.far;
  known([finding.near, far]).forEach((node) => node.findings.push(finding));
  known([finding.near]).forEach((node) => linkAt(node, finding.near.port)?.findings.push(finding));
}

export const linkAt = (node, port) =>
  node.links.find((link) => (link.a === node && link.aPort === port) || (link.b === node && link.bPort === port));

export const portOf = (node, link) => (link.a === node ? link.aPort : link.bPort);

export const neighbours = (node) => node.links.map((link) => (link.a === node ? link.b : link.a));
