// Names the hosts and switches that a finding cuts off.

import { element, folded } from "../dom.js";
import { byName, count, plural } from "../format.js";
import { endLink } from "../place.js";

/** So many are named before the reader asks for the rest. */
const MOST_UNFOLDED = 8;

export function cutOff({ affected, near }, { byGuid }) {
  // An aggregation node is a part of its switch.
  const ends = affected.filter(({ node }) => node !== near.node && byGuid.get(node)?.type !== "aggregation");
  const [hosts, switches] = [ends.filter(({ port }) => port > 0), ends.filter(({ port }) => port === 0)];
  return [names(hosts, "host port", "host ports"), names(switches, "more switch", "more switches")];
}

function names(ends, one, many) {
  const sorted = ends.toSorted(byName);
  const list = (some) =>
    element(
      "ul",
      {},
      some.map((end) => element("li", { "data-key": `${end.node} ${end.port}` }, endLink(end))),
    );
  const rest = sorted.slice(MOST_UNFOLDED);
  return (
    ends.length > 0 &&
    element(
      "div",
      { class: "affected", "data-key": one },
      element("p", { class: "cut-off" }, `${plural(ends.length, one, many)} cut off`),
      list(sorted.slice(0, MOST_UNFOLDED)),
      rest.length > 0 && folded("rest", `And ${count(rest.length)} more`, list(rest)),
    )
  );
}
