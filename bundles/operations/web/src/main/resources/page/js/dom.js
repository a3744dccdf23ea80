// Builds elements. A string is always a text node, so nothing from the fabric can become markup.

export const byId = (id) => document.getElementById(id);

const present = (children) =>
  children.flat().filter((child) => child !== null && child !== undefined && child !== false);

export function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  Object.entries(attributes).forEach(([name, value]) => made.setAttribute(name, value));
  made.append(...present(children));
  return made;
}

/** Replaces a container's content unless it is the same, and keeps the keyboard on the link that it was on. */
export function fill(container, ...children) {
  const fresh = element("div", {}, ...children);
  // eslint-disable-next-line no-restricted-properties -- the markup is only compared
  if (fresh.innerHTML === container.innerHTML) {
    return;
  }
  const focused = container.contains(document.activeElement) && document.activeElement.textContent;
  container.replaceChildren(...fresh.childNodes);
  [...container.querySelectorAll("a")].find((link) => link.textContent === focused)?.focus({ preventScroll: true });
}

/** Each column is `[heading, row => content, class]`. */
export function table(columns, rows, isCurrent = () => false) {
  const headings = columns.map(([heading, , kind = ""]) => element("th", { scope: "col", class: kind }, heading));
  const cells = (row) => columns.map(([, content, kind = ""]) => element("td", { class: kind }, content(row)));
  const body = rows.map((row) => element("tr", { "aria-current": isCurrent(row) }, cells(row)));
  return element("table", {}, element("thead", {}, element("tr", {}, headings)), element("tbody", {}, body));
}

export const colour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

export const darkMode = matchMedia("(prefers-color-scheme: dark)");
