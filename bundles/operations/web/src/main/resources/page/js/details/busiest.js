// The table of the busiest cables, each in its busier direction.

import { empty, table } from "../dom.js";
import { percent } from "../format.js";
import { endLink } from "../place.js";
import { meter } from "./meter.js";

const MOST_CABLES = 10;

const COLUMNS = [
  ["Sender", ([sender]) => endLink(sender), "name"],
  ["Receiver", ([, receiver]) => ["→\u00a0", endLink(receiver)], "name"],
  ["Load", ([sender]) => meter(sender.load), "number"],
  ["Way back", ([, receiver]) => percent(receiver.load), "number"],
];

export function busiestCables({ links }) {
  const busy = links.filter((link) => link.load > 0);
  if (busy.length === 0) {
    const measured = links.some((link) => link.load !== null);
    return empty(
      measured ? "The cables that were read are idle." : "No rate is known: a rate takes two readings of a port.",
    );
  }
  const busiest = d3.sort(busy, (link) => -link.load).slice(0, MOST_CABLES);
  return table(COLUMNS, busiest.map(senderFirst), ([{ node, port }]) => ({ "data-key": `${node} ${port}` }));
}

function senderFirst({ a, aPort, aLoad, b, bPort, bLoad }) {
  const end = ({ guid, name }, port, load) => ({ node: guid, name, port, load });
  return d3.sort([end(a, aPort, aLoad), end(b, bPort, bLoad)], ({ load }) => -(load ?? 0));
}
