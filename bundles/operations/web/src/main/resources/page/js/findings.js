// The list of findings.

import { byId, element, fill } from "./dom.js";
import { age, count, plural, sentence } from "./format.js";
import { choice, endLink, place } from "./place.js";

const MOST_LISTED = 200;
const PLURALS = { critical: "critical", warning: "warnings" };

export function showFindings({ findings }) {
  const severities = d3.groups(findings, (finding) => finding.severity);
  fill(
    byId("tally"),
    severities.map(([name, some]) => element("span", { class: name }, plural(some.length, name, PLURALS[name]))),
  );

  const kinds = d3.group(findings, (finding) => finding.kind);
  const listed = kinds.get(place().kind) ?? findings;
  const filters = [...kinds].map(([kind, some]) => choice(`${sentence(kind)} ${count(some.length)}`, "kind", kind));
  fill(byId("kinds"), choice("All", "kind", null), filters);
  byId("kinds").hidden = kinds.size < 2;

  const more = listed.length - MOST_LISTED;
  fill(
    byId("finding-list"),
    listed.slice(0, MOST_LISTED).map(item),
    more > 0 && element("li", { class: "empty" }, `And ${count(more)} more, which fabric:health lists.`),
    findings.length === 0 && element("li", { class: "empty" }, "✓ The last sweep found nothing wrong."),
  );
}

function item({ kind, severity, near, far, detail, since, advice }) {
  const { node, port } = place();
  const chosen = [near, far].some((end) => end && end.node === node && String(end.port) === port);
  return element(
    "li",
    { "aria-current": chosen, title: advice },
    element("time", { datetime: since, title: `Since ${new Date(since).toLocaleString()}` }, age(since)),
    element("span", { class: severity, role: "img", "aria-label": `${sentence(kind)}, ${severity}` }, sentence(kind)),
    element("p", {}, endLink(near)),
    far && element("p", { class: "quiet" }, "to ", endLink(far)),
    element("p", { class: "quiet" }, detail),
    chosen && advice && element("p", { class: "advice" }, advice),
  );
}
