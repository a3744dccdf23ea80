// Finds nodes by a part of their name or GUID, or by their LID. What fits none of those goes to the console's resolver.

import { get } from "./api.js";
import { byId, element, fill } from "./dom.js";
import { count, identity } from "./format.js";
import { href, place } from "./place.js";

const MOST_LISTED = 20;
const [box, input, list] = ["search", "query", "matches"].map(byId);
let nodes = [];

export function searchIn(fabric) {
  nodes = fabric?.nodes ?? [];
}

const fold = (text) => text.normalize("NFC").toLowerCase();

/** Exact matches come first. A GUID can be typed as any of the stock tools prints it. */
function find(query) {
  const words = query.split(/\s+/);
  const hex = query.replace(/^(0x|[shr]-)/, "").replaceAll(":", "");
  const hasGuid = (node) => hex.length >= 4 && [node.guid, ...node.portGuids].some((guid) => guid.includes(hex));
  const isExact = (node) => fold(node.name) === query || String(node.lid) === query;
  const isNamed = (node) => words.every((word) => fold(node.name).includes(word));
  const found = nodes.filter((node) => isExact(node) || isNamed(node) || hasGuid(node));
  return d3.sort(
    found,
    (node) => !isExact(node),
    (node) => node.name,
  );
}

function showMatches() {
  const typed = input.value.trim();
  const found = typed ? find(fold(typed)) : [];
  listMatches(found, "No node matches");
  list.hidden = !typed;
  if (typed && found.length === 0) {
    resolve(typed);
  }
}

/** The server knows the node name map and directed routes, and suggests names for a near miss. */
async function resolve(name) {
  const answer = await get("nodes", place().subnet, { name }).catch(() => null);
  if (answer && input.value.trim() === name) {
    const found = nodes.filter((node) => answer.nodes.some((match) => match.guid === node.guid));
    listMatches(found, ["No node matches", ...(answer.problem?.match(/similar names are .*/) ?? [])].join("; "));
  }
}

function listMatches(found, otherwise) {
  const link = (node) =>
    element("a", { href: href({ node: node.guid, port: null }) }, node.name, element("small", {}, identity(node)));
  const more = found.length - MOST_LISTED;
  fill(
    list,
    found.slice(0, MOST_LISTED).map((node) => element("li", {}, link(node))),
    more > 0 && element("li", { class: "empty" }, `And ${count(more)} more`),
    found.length === 0 && element("li", { class: "empty" }, otherwise),
  );
}

function close() {
  input.focus();
  list.hidden = true;
}

input.addEventListener("input", showMatches);
input.addEventListener("focus", showMatches);
list.addEventListener("click", close);
// Safari gives a clicked link no focus, and the list would close before the click.
list.addEventListener("mousedown", (event) => event.preventDefault());
box.addEventListener("focusout", (event) => {
  list.hidden ||= !box.contains(event.relatedTarget);
});
box.addEventListener("keydown", (event) => {
  const stops = [input, ...list.querySelectorAll("a")];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    list.hidden = !input.value.trim();
    stops[stops.indexOf(event.target) + step]?.focus();
  } else if (event.key === "Enter" && event.target === input) {
    stops[1]?.click();
  } else if (event.key === "Escape") {
    close();
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== input) {
    event.preventDefault();
    input.focus();
    input.select();
  }
});
