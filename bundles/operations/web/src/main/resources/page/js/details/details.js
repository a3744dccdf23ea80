// The panel under the map: the chosen node and port, or else the busiest cables.

import { get } from "../api.js";
import { byId, empty, fill } from "../dom.js";
import { portOf } from "../fabric.js";
import { identity } from "../format.js";
import { healthLabels, rank } from "../health.js";
import { Loader, whyMissing } from "../loader.js";
import { amend, href, place } from "../place.js";
import { busiestCables } from "./busiest.js";
import { hidePort, showPort } from "./port.js";
import { portTable } from "./port-table.js";

const loader = new Loader();
let revealed;

/**
 * Puts a node's sickest or busiest port into an address that has none, so that later sweeps do not change it.
 * A node's name in the address becomes its GUID.
 */
export function choosePort({ nodes, byGuid }) {
  const named = nodes.filter(({ name }) => name && name === place().node);
  if (named.length === 1) {
    amend({ node: named[0].guid });
  }
  const { node: guid, port = "0" } = place();
  const node = byGuid.get(guid);
  if (node?.links.length > 0 && port === "0") {
    const [link] = d3.sort(node.links, rank, ({ load }) => -(load ?? 0));
    amend({ port: portOf(node, link) });
  }
}

export function showDetails(subnet) {
  const { uri, version, fabric } = subnet;
  const guid = place().node;
  const node = fabric.byGuid.get(guid);
  byId("close").hidden = !guid;
  byId("close").href = href({ node: null, port: null });
  fill(byId("node-notes"), node && healthLabels(node));
  if (node) {
    showTitle(node.name || guid, identity(node));
    loader.show({
      subject: `${uri} ${guid}`,
      version,
      load: () => get(`nodes/${guid}`, uri),
      draw: ({ value, failure }) => (value ? showNode(subnet, node, value) : showAlone(empty(whyMissing(failure)))),
    });
    return;
  }
  loader.cancel();
  revealed = undefined;
  if (guid) {
    showTitle(guid, "");
    showAlone(empty("The fabric has no such node."));
  } else {
    showTitle("Busiest cables", "Choose a finding or a node to see its ports");
    showAlone(busiestCables(fabric));
  }
}

function showTitle(title, facts) {
  fill(byId("details-title"), title);
  fill(byId("facts"), facts);
}

function showAlone(content) {
  fill(byId("ports"), content);
  hidePort();
}

function showNode(subnet, node, details) {
  const { port } = place();
  const rows = d3.sort([...details.ports, ...details.uncabled], (row) => row.port);
  const chosen = rows.find((row) => String(row.port) === port);
  fill(byId("ports"), rows.length > 0 ? portTable(node, rows, chosen) : empty("It has no cable."));
  if (port) {
    showPort(subnet, details, port, chosen);
  } else {
    hidePort();
  }
  revealOnce(`${node.guid}/${port}`);
}

/** Scrolls to a port when it is chosen, and not again while the reader scrolls. */
function revealOnce(port) {
  if (revealed === port) {
    return;
  }
  revealed = port;
  const [box, row] = [byId("ports"), byId("ports").querySelector("[aria-current=true]")];
  const top = row ? row.offsetTop - box.scrollTop : 0;
  if (row && (top < row.offsetHeight || top > box.clientHeight - row.offsetHeight)) {
    box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }
  byId("details").scrollIntoView({ block: "nearest" });
}
