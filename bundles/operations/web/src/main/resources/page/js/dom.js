// Builds elements. A string is always a text node, so nothing from the fabric can become markup.

import { patch } from "./patch.js";

export const byId = (id) => document.getElementById(id);

const present = (children) =>
  children.flat(Infinity).filter((child) => child !== null && child !== undefined && child !== false);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...present(children));
  return made;
}

/** Gives a container this content, and keeps the elements that it has already. */
export function fill(container, ...children) {
  patch(container, element("div", {}, ...children));
}

export const empty = (...text) => element("p", { class: "empty" }, text);
export const quiet = (...text) => element("p", { class: "quiet" }, text);

/** Each column is `[heading, row => content, class]`. */
export function table(columns, rows, attributesOf = () => ({})) {
  const headings = columns.map(([heading, , kind = ""]) => element("th", { scope: "col", class: kind }, heading));
  const cells = (row) => columns.map(([, content, kind = ""]) => element("td", { class: kind }, content(row)));
  const body = rows.map((row) => element("tr", attributesOf(row), cells(row)));
  return element("table", {}, element("thead", {}, element("tr", {}, headings)), element("tbody", {}, body));
}

/** Content that is hidden until the reader opens it. */
export const folded = (kind, summary, ...content) =>
  element("details", { class: kind, "data-key": kind }, element("summary", {}, summary), content);

export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

export const darkMode = matchMedia("(prefers-color-scheme: dark)");
