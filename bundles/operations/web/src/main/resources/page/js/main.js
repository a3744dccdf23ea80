// Asks the server what is new, and hands it to the panels.

import { showAgents } from "./agents.js";
import { get } from "./api.js";
import { setServerTime } from "./clock.js";
import { choosePort, showDetails } from "./details/details.js";
import { byId } from "./dom.js";
import { showEvents } from "./events.js";
import { join } from "./fabric.js";
import { showFindings } from "./findings/list.js";
import { showMap } from "./map/map.js";
import { showMutes } from "./mutes.js";
import { place } from "./place.js";
import { showProblems } from "./problems.js";
import { searchIn } from "./search/box.js";
import { showFailure, showStatus } from "./status.js";

const POLL_MS = 2000;

/** The subnet on the page: `{ uri, version, mutes, fabric }`. It has no fabric before its first sweep. */
let shown = null;
let subnets = [];
let latestCall = 0;

const chosenAmong = (all) => (place().subnet ? all.find(({ uri }) => uri === place().subnet) : all[0]);

async function refresh() {
  const call = ++latestCall;
  const [all, agents, problems] = await Promise.all([get("subnets"), get("agents"), get("problems")]);
  const subnet = chosenAmong(all);
  if (subnet) {
    setServerTime(subnet.now);
  }
  const next = subnet?.watched ? await load(subnet) : null;
  if (call === latestCall) {
    subnets = all;
    showStatus(subnets, subnet);
    showProblems(problems);
    showAgents(agents);
    if (next === shown) {
      showLoadedPanels();
    } else {
      shown = next;
      showSubnet();
    }
  }
}

/** The fabric is large, so it is fetched only for a new sweep or other mutes. */
async function load({ uri, sweep }) {
  const mutes = await get("mutes", uri);
  const version = JSON.stringify([uri, sweep?.time, mutes]);
  return version === shown?.version ? shown : { uri, version, mutes, fabric: sweep && join(await get("fabric", uri)) };
}

function showSubnet() {
  const fabric = shown?.fabric;
  byId("fabric").hidden = !fabric;
  document.title = fabric?.open.length ? `(${fabric.open.length}) Madrigal` : "Madrigal";
  if (fabric) {
    choosePort(fabric);
    showFindings(fabric);
    showMap(fabric);
  }
  searchIn(fabric);
  showMutes(shown?.mutes ?? []);
  showLoadedPanels();
}

/** These fetch their own data, and try again here if that failed. */
function showLoadedPanels() {
  showEvents(shown);
  if (shown?.fabric) {
    showDetails(shown);
  }
}

async function poll() {
  if (!document.hidden || !shown) {
    await refresh().catch(showFailure);
  }
  setTimeout(poll, POLL_MS);
}

addEventListener("hashchange", () => {
  const subnet = chosenAmong(subnets);
  if (!shown || subnet?.uri !== shown.uri) {
    shown = null;
    showStatus(subnets, subnet);
    refresh().catch(showFailure);
  }
  showSubnet();
});
poll();
