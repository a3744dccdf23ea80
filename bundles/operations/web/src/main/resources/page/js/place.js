// What the reader has chosen. It lives in the address, so that Back and bookmarks work.

import { element } from "./dom.js";
import { shortName } from "./format.js";

/** Any of `subnet`, `node`, `port`, `kind` and `colour`. */
export const place = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function href(changes) {
  const kept = Object.entries({ ...place(), ...changes }).filter(([, value]) => value !== null);
  return `#${new URLSearchParams(kept)}`;
}

export function go(changes) {
  location.hash = href(changes);
}

/** Completes the address, with no step for Back to undo. */
export function amend(changes) {
  history.replaceState(null, "", href(changes));
}

export const choice = (text, key, value) =>
  element(
    "a",
    { "data-key": value, href: href({ [key]: value }), "aria-current": (place()[key] ?? null) === value },
    text,
  );

/** A link to one end of a cable, or with port 0 to a whole node. */
export function endLink({ node, port, name }) {
  const attributes = { href: href({ node, port: port || null }), title: `${name} (${node})` };
  return element("a", attributes, element("bdi", {}, shortName(name) || node), port > 0 && ` port\u00a0${port}`);
}
