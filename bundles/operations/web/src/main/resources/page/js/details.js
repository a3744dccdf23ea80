// The panel under the map: the chosen node and port, or else the busiest cables.

import { get } from "./api.js";
import { byId, element, fill, table } from "./dom.js";
import { linkAt } from "./fabric.js";
import { bitRate, identity, percent, rate, sentence } from "./format.js";
import { endLink, href, place } from "./place.js";
import { showPlots } from "./plots.js";

const MOST_CABLES = 10;
let latestCall = 0;
let revealed;

export async function showDetails(fabric, subnet) {
  const call = ++latestCall;
  const { node: guid, port } = place();
  const node = fabric.byGuid.get(guid);
  byId("close").hidden = !guid;
  byId("close").href = href({ node: null, port: null });
  if (!guid) {
    revealed = undefined;
    showBusiest(fabric);
  } else if (!node || node.links.length === 0) {
    showTable(node?.name ?? guid, "", empty(node ? "It has no cable." : "The fabric has no such node."));
  } else {
    const details = await get(`nodes/${guid}`, subnet);
    const chosen = details.ports.find((row) => String(row.port) === port) ?? mostTelling(node, details.ports);
    const readings = chosen && (await get(`nodes/${guid}/ports/${chosen.port}`, subnet));
    if (call === latestCall && chosen) {
      showNode(node, details.ports, chosen, readings);
    }
  }
}

const empty = (text) => element("p", { class: "empty" }, text);

function mostTelling(node, rows) {
  return rows.find((row) => linkAt(node, row.port)?.severity) ?? d3.greatest(rows, (row) => row.load ?? 0);
}

function showTable(title, facts, content, withPort = false) {
  fill(byId("details-title"), title);
  fill(byId("facts"), facts);
  fill(byId("ports"), content);
  byId("port").hidden = !withPort;
}

function load(share) {
  const meter = element("span", { class: "meter" });
  meter.style.setProperty("--share", percent(share ?? 0));
  return [percent(share), meter];
}

function showBusiest({ links }) {
  const end = (node, port) => endLink({ node: node.guid, name: node.name, port });
  const columns = [
    ["From", (link) => end(link.a, link.aPort), "name"],
    ["To", (link) => end(link.b, link.bPort), "name"],
    ["Load", (link) => load(link.load), "number"],
  ];
  const busiest = d3
    .sort(
      links.filter((link) => link.load > 0),
      (link) => -link.load,
    )
    .slice(0, MOST_CABLES);
  const why = links.some((link) => link.load !== null) ? "The fabric is idle." : "Rates come with the second sweep.";
  const hint = "Choose a finding or a node to see its ports";
  showTable("Busiest cables", hint, busiest.length ? table(columns, busiest) : empty(why));
}

function showNode(node, rows, chosen, { counters, history }) {
  const linkState = ({ port, state, width, speed }) =>
    element(
      "span",
      { class: linkAt(node, port)?.severity ?? "" },
      state === "active" ? `${width} ${speed}` : sentence(state),
    );
  const columns = [
    ["Port", ({ port }) => element("a", { href: href({ port }), "aria-label": `Port ${port}` }, port)],
    ["Leads to", (row) => endLink(row.peer), "name"],
    ["Link", linkState],
    ["Load", (row) => load(row.load), "number"],
    ["Errors/s", (row) => rate(row.errors), "number"],
  ];
  showTable(
    node.name || node.guid,
    identity(node),
    table(columns, rows, (row) => row === chosen),
    true,
  );

  const traffic = `sends ${bitRate(chosen.transmitBytes)}, receives ${bitRate(chosen.receiveBytes)}`;
  fill(byId("port-title"), `Port ${chosen.port}`, chosen.transmitBytes !== null && ` ${traffic}`);
  const why =
    chosen.state === "unwatched" ? "Another shard watches this port." : "No samples yet: a rate takes two sweeps.";
  fill(byId("no-samples"), history.length === 0 && why);
  showPlots(byId("plots"), history);
  showErrorTotals(counters);
  revealOnce(`${node.guid}/${place().port}`);
}

/** Scrolls to a port when it is chosen, and not again while the reader scrolls. */
function revealOnce(port) {
  const [box, row] = [byId("ports"), byId("ports").querySelector("[aria-current=true]")];
  const top = row.offsetTop - box.scrollTop;
  if (revealed === port) {
    return;
  }
  if (top < row.offsetHeight || top > box.clientHeight - row.offsetHeight) {
    box.scrollTop = row.offsetTop - box.clientHeight / 2;
  }
  byId("details").scrollIntoView({ block: "nearest" });
  revealed = port;
}

function showErrorTotals(counters) {
  const raised = counters.filter(({ traffic, total }) => !traffic && total !== "0");
  const entry = ({ name, total, saturated }) =>
    element(
      "span",
      {},
      element("span", { class: "quiet" }, name),
      ` ${saturated ? "≥ " : ""}${BigInt(total).toLocaleString("en")}`,
    );
  fill(byId("counters"), raised.map(entry), counters.length > 0 && raised.length === 0 && "Every error counter is 0.");
}
