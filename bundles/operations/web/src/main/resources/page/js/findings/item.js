// One finding in the list, with what it cuts off and its effects.

import { age } from "../clock.js";
import { element, folded, quiet } from "../dom.js";
import { count, plural, sentence } from "../format.js";
import { healthOfFinding } from "../health.js";
import { muteEnd } from "../mutes.js";
import { endLink, place } from "../place.js";
import { idOf } from "./causes.js";
import { cutOff } from "./cut-off.js";

const MOST_LISTED = 200;

export function items(findings, fabric) {
  const more = findings.length - MOST_LISTED;
  return [
    findings.slice(0, MOST_LISTED).map((finding) => item(finding, fabric)),
    more > 0 && element("li", { class: "empty" }, `And ${count(more)} more, which fabric:health lists.`),
  ];
}

function item(finding, fabric) {
  const { detail, since, advice, unseenSince, mute, effects } = finding;
  const chosen = isChosen(finding);
  return element(
    "li",
    { "data-key": idOf(finding), "aria-current": chosen, title: advice },
    element("span", { class: "raised" }, "raised ", age(since), " ago"),
    kindLabel(finding),
    subject(finding),
    element("p", { class: "quiet detail" }, detail),
    unseenSince && element("p", { class: "unseen" }, "Not seen for ", age(unseenSince), ", so it stands as last seen"),
    mute && element("p", { class: "mute" }, `Muted ${muteEnd(mute)}: `, element("bdi", {}, mute.reason)),
    (chosen || finding.scope === "subnet") && advice && element("p", { class: "advice" }, advice),
    cutOff(finding, fabric),
    effects.length > 0 && folded("effects", effectsSummary(effects), element("ol", {}, items(effects, fabric))),
  );
}

function isChosen({ scope, near, far }) {
  const { node, port } = place();
  const isHere = (end) => end?.node === node && (end?.port === 0 || String(end?.port) === port);
  return Boolean(node) && scope !== "subnet" && [near, far].some(isHere);
}

export function kindLabel(finding) {
  const [text, health] = [sentence(finding.kind), healthOfFinding(finding)];
  return element("span", { class: health, role: "img", "aria-label": `${text}, ${health}` }, text);
}

/** Where the fault is. The near end of a finding about the subnet is not at fault. */
export function subject({ scope, near, far, link }) {
  if (scope === "subnet") {
    return element("p", {}, "The whole subnet");
  }
  return [
    element("p", {}, endLink(near)),
    far && quiet(link ? `${sentence(link)} link to ` : "to ", endLink(far)),
    !far && link && quiet(`${sentence(link)} link`),
  ];
}

export function effectsSummary(effects) {
  const kinds = d3.groups(effects, ({ kind }) => kind).map(([kind, some]) => `${sentence(kind)} ${count(some.length)}`);
  return `${plural(effects.length, "effect")}: ${kinds.join(", ")}`;
}
