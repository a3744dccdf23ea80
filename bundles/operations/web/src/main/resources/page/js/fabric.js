// Joins the lists of the route `fabric` into a graph, and gives each node and cable its health and load.

const worse = (one, other) => (one === "critical" ? one : other);

/** These are about a node, so the one at the other end of its cable is not to blame. */
const NODE_FAULTS = new Set(["silent-node", "duplicate-guid", "duplicate-lid"]);

export function join(json) {
  const nodes = json.nodes.map((node) => ({ ...node, links: [], findings: [], severity: null, load: null }));
  const links = json.links.map((link) => ({ ...link, a: nodes[link.a], b: nodes[link.b], severity: null }));
  const byGuid = new Map(nodes.map((node) => [node.guid, node]));
  for (const link of links) {
    for (const node of [link.a, link.b]) {
      node.links.push(link);
      node.load = link.load === null ? node.load : Math.max(node.load ?? 0, link.load);
    }
  }
  for (const finding of json.findings) {
    const near = byGuid.get(finding.near.node);
    const far = NODE_FAULTS.has(finding.kind) ? undefined : byGuid.get(finding.far?.node);
    for (const node of new Set([near, far].filter(Boolean))) {
      node.findings.push(finding);
      node.severity = worse(node.severity, finding.severity);
    }
    const link = near && linkAt(near, finding.near.port);
    if (link) {
      link.severity = worse(link.severity, finding.severity);
    }
  }
  return { time: json.time, findings: json.findings, nodes, links, byGuid };
}

export const linkAt = (node, port) =>
  node.links.find((link) => (link.a === node && link.aPort === port) || (link.b === node && link.bPort === port));

export const neighbours = (node) => node.links.map((link) => (link.a === node ? link.b : link.a));
