/** An element with attributes and children. `on…` attributes are listeners; text stays text. */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  build(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const button = (attributes, ...children) =>
  html("button", { type: "button", ...attributes }, ...children);

export const icon = (classes) => html("i", { class: classes, "aria-hidden": "true" });

/** Replaces only the children that differ, so that the browser lays out no others again. */
export function renew(parent, children) {
  const old = [...parent.children];
  for (const [index, child] of children.entries()) {
    if (!old[index]) parent.append(child);
    else if (!old[index].isEqualNode(child)) old[index].replaceWith(child);
  }
  for (const extra of old.slice(children.length)) extra.remove();
}

export const fill = (selector, ...children) =>
  document.querySelector(selector).replaceChildren(...children.flat().filter(Boolean));
