// The search box. A text that matches no node goes to the console's resolver.

import { get } from "../api.js";
import { byId, element, fill } from "../dom.js";
import { count, identity } from "../format.js";
import { healthLabels } from "../health.js";
import { href, place } from "../place.js";
import { match } from "./match.js";

const MOST_LISTED = 20;
const [box, input, list] = ["search", "query", "matches"].map(byId);
let nodes = [];

export function searchIn(fabric) {
  nodes = fabric?.nodes ?? [];
}

function showMatches() {
  const typed = input.value.trim();
  const found = typed ? match(nodes, typed) : [];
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
    const found = nodes.filter((node) => answer.nodes.some(({ guid }) => guid === node.guid));
    listMatches(found, ["No node matches", ...(answer.problem?.match(/similar names are .*/) ?? [])].join("; "));
  }
}

function listMatches(found, otherwise) {
  const link = (node) =>
    element(
      "a",
      { href: href({ node: node.guid, port: null }) },
      node.name,
      element("small", {}, identity(node)),
      element("small", { class: "labels" }, healthLabels(node)),
    );
  const more = found.length - MOST_LISTED;
  fill(
    list,
    found.slice(0, MOST_LISTED).map((node) => element("li", { "data-key": node.guid }, link(node))),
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
