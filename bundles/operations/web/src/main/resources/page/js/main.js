// Asks the server what is new, and hands it to the panels.

import { showAgents } from "./agents.js";
import { get } from "./api.js";
import { showDetails } from "./details.js";
import { byId } from "./dom.js";
import { join } from "./fabric.js";
import { showFindings } from "./findings.js";
import { showMap } from "./map/map.js";
import { place } from "./place.js";
import { showProblems } from "./problems.js";
import { searchIn } from "./search.js";
import { showFailure, showStatus } from "./status.js";

const POLL_MS = 2000;

/** The sweep on the page: `{ uri, fabric }`. */
let shown = null;
let latestCall = 0;

async function refresh() {
  const call = ++latestCall;
  const [subnets, agents, problems] = await Promise.all([get("subnets"), get("agents"), get("problems")]);
  const subnet = subnets.find(({ uri }) => uri === place().subnet) ?? subnets[0];
  let next = subnet?.sweep ? shown : null;
  // The fabric is large, so it is fetched once a sweep.
  if (subnet?.sweep && (subnet.uri !== shown?.uri || subnet.sweep.time !== shown.fabric.time)) {
    next = { uri: subnet.uri, fabric: join(await get("fabric", subnet.uri)) };
  }
  if (call === latestCall) {
    shown = next;
    showStatus(subnets, subnet);
    showProblems(problems);
    showAgents(agents);
    await showSweep();
  }
}

async function showSweep() {
  byId("fabric").hidden = !shown;
  searchIn(shown?.fabric);
  if (shown) {
    showFindings(shown.fabric);
    showMap(shown.fabric);
    await showDetails(shown.fabric, shown.uri);
  }
}

async function poll() {
  if (!document.hidden || !shown) {
    await refresh().catch(showFailure);
  }
  setTimeout(poll, POLL_MS);
}

addEventListener("hashchange", () => {
  const sameSubnet = (place().subnet ?? shown?.uri) === shown?.uri;
  (sameSubnet ? showSweep() : refresh()).catch(showFailure);
});
poll();
