// Changes elements in place. One that is replaced loses a click in progress, the focus, and selected text.

/** Makes the children of `target` like those of `model`. Children are paired by `data-key`, or else by their order. */
export function patch(target, model) {
  const unpaired = d3.group([...target.childNodes], identity);
  const children = [...model.childNodes].map((wanted) => {
    const existing = unpaired.get(identity(wanted))?.shift();
    return existing ? update(existing, wanted) : wanted;
  });
  [...unpaired.values()].flat().forEach((child) => child.remove());
  let next = target.firstChild;
  for (const child of children) {
    if (child === next) {
      next = next.nextSibling;
    } else {
      target.insertBefore(child, next);
    }
  }
}

const identity = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

function update(existing, wanted) {
  if (existing.isEqualNode(wanted)) {
    return existing;
  }
  if (existing instanceof Text) {
    existing.data = wanted.data;
  } else {
    copyAttributes(existing, wanted);
    patch(existing, wanted);
  }
  return existing;
}

function copyAttributes(existing, wanted) {
  // The reader opens and closes a <details>.
  const obsolete = existing.getAttributeNames().filter((name) => name !== "open" && !wanted.hasAttribute(name));
  obsolete.forEach((name) => existing.removeAttribute(name));
  for (const { name, value } of wanted.attributes) {
    if (name === "style") {
      // The content policy forbids setting this as an attribute.
      existing.style.cssText = value;
    } else if (existing.getAttribute(name) !== value) {
      existing.setAttribute(name, value);
    }
  }
}
