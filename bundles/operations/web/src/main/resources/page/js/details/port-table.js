// The table of a node's ports, with or without a cable.

import { element, table } from "../dom.js";
import { linkAt } from "../fabric.js";
import { rate, sentence } from "../format.js";
import { endLink, href } from "../place.js";
import { meter } from "./meter.js";

const ifCabled = (content) => (row) => Boolean(row.peer) && content(row);

export function portTable(node, rows, chosen) {
  const columns = [
    ["Port", ({ port }) => element("a", { href: href({ port }), "aria-label": `Port ${port}` }, port)],
    ["Leads to", ({ peer }) => (peer ? endLink(peer) : element("span", { class: "quiet" }, "No known peer")), "name"],
    ["Link", (row) => element("span", { class: linkAt(node, row.port)?.health ?? "" }, linkState(row))],
    ["Load", ifCabled((row) => meter(row.load)), "number"],
    ["Errors/s", ifCabled((row) => rate(row.errors)), "number"],
    ["At peer", ifCabled((row) => rate(row.peerErrors)), "number"],
  ];
  return table(columns, rows, (row) => ({ "data-key": `${node.guid} ${row.port}`, "aria-current": row === chosen }));
}

function linkState({ state, physicalState, width, speed }) {
  if (state === "active" && width) {
    return `${width} ${speed}`;
  }
  if (state === "unseen") {
    return "Not seen";
  }
  // A port that was switched off is not to be taken for a bad cable.
  return state === "down" && physicalState === "disabled" ? "Disabled" : sentence(state);
}
