// The list of findings, with its tally and its filter.

import { byId, element, fill } from "../dom.js";
import { count, plural, sentence } from "../format.js";
import { choice, place } from "../place.js";
import { items } from "./item.js";

const PLURALS = { critical: "critical", warning: "warnings" };

export function showFindings(fabric) {
  const { open, muted } = fabric;
  const severities = d3.groups(open, (finding) => finding.severity);
  fill(
    byId("tally"),
    severities.map(([name, some]) => element("span", { class: name }, plural(some.length, name, PLURALS[name]))),
    muted.length > 0 && element("span", { class: "muted" }, `${count(muted.length)} muted`),
  );

  const chosenKind = place().kind;
  const kinds = d3.groups(open, (finding) => finding.kind);
  const filters = kinds.map(([kind, some]) => choice(`${sentence(kind)} ${count(some.length)}`, "kind", kind));
  fill(byId("kinds"), choice("All", "kind", null), filters);
  byId("kinds").hidden = kinds.length < 2 && !chosenKind;

  const fits = (finding) => !chosenKind || [finding, ...finding.effects].some(({ kind }) => kind === chosenKind);
  fill(
    byId("finding-list"),
    !open.some(fits) && element("li", { class: "empty" }, whyNone(fabric, chosenKind)),
    items([...open, ...muted].filter(fits), fabric),
  );
}

function whyNone({ nodes, muted }, kind) {
  const unseen = nodes.filter(({ state }) => state !== "seen").length;
  if (kind) {
    return `No open finding is of the kind ${kind}.`;
  }
  if (unseen > 0) {
    return `No open finding, but the last sweep did not read ${plural(unseen, "node")}.`;
  }
  return muted.length > 0 ? "No open finding." : "✓ The last sweep found nothing wrong.";
}
