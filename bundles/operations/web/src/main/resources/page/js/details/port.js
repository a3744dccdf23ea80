// The chosen port: its traffic, and the errors at both ends of its cable.

import { get } from "../api.js";
import { age } from "../clock.js";
import { byId, element, fill } from "../dom.js";
import { bitRate } from "../format.js";
import { Loader, whyMissing } from "../loader.js";
import { endLink } from "../place.js";
import { showPlots } from "./plots.js";

const loader = new Loader();

export function hidePort() {
  loader.cancel();
  byId("port").hidden = true;
}

/** `port` is the text from the address, and `row` the node's entry for it, if it has one. */
export function showPort({ uri, version, fabric }, node, port, row) {
  byId("port").hidden = false;
  if (!row?.peer) {
    loader.cancel();
    const exists = /^[1-9]\d*$/.test(port) && port <= node.portCount;
    const absent = `This node has no port ${port}. Its ports are 1 to ${node.portCount}.`;
    showNoteAlone(port, exists ? "No cable is known at this port, so its counters are not read." : absent);
    return;
  }
  const ends = [{ node: node.guid, port }, row.peer];
  loader.show({
    subject: `${uri} ${node.guid} ${port}`,
    version,
    load: () => Promise.all(ends.map((end) => get(`nodes/${end.node}/ports/${end.port}`, uri))),
    draw: ({ value, failure }) =>
      value ? showReadings(row, value, fabric.time) : showNoteAlone(port, whyMissing(failure)),
  });
}

function showNoteAlone(port, text) {
  fill(byId("port-title"), `Port ${port}`);
  fill(byId("port-note"), text);
  byId("plots").hidden = true;
  fill(byId("counters"));
}

function showReadings(row, [own, peer], sweepTime) {
  const traffic = ` sends ${bitRate(row.transmitBytes)}, receives ${bitRate(row.receiveBytes)}`;
  fill(byId("port-title"), `Port ${row.port}`, row.transmitBytes !== null && traffic);
  fill(byId("port-note"), note(row, own));
  showPlots(byId("plots"), { own: own.history, peer: peer.history }, sweepTime);
  fill(byId("counters"), errorTotals("This end", own), errorTotals(endLink(row.peer), peer));
}

function note({ state }, readings) {
  if (state === "unwatched") {
    return "Another shard watches this port.";
  }
  return staleness(readings) || (readings.history.length === 0 && "No samples yet: a rate takes two sweeps.");
}

const staleness = ({ current, sampled }) =>
  !current && element("span", { class: "unseen" }, sampled ? ["Last read ", age(sampled), " ago"] : "Not read");

function errorTotals(end, readings) {
  const raised = readings.counters.filter(({ traffic, total }) => !traffic && total !== "0");
  const entry = ({ name, total, saturated }) =>
    element(
      "span",
      {},
      element("span", { class: "quiet" }, name),
      ` ${saturated ? "≥ " : ""}${BigInt(total).toLocaleString("en")}`,
    );
  const clean = readings.counters.length > 0 && raised.length === 0;
  return element(
    "p",
    {},
    element("b", {}, end),
    staleness(readings),
    raised.map(entry),
    clean && element("span", {}, `Every error counter ${readings.current ? "is" : "was"} 0.`),
  );
}
