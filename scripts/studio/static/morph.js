// This brings a part of the page up to date in place, so that focus, scrolling and half-typed text stay.

/** The user has changed these fields, whose values the server has not been sent. */
export const unsent = new WeakSet();

/** Make an element's content the same as this HTML, and keep every node that can stay. */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
}

/** Give `old` the children of `wanted`. Those with an id are matched by that, and the others by order. */
function morphChildren(old, wanted) {
  const ids = new Set([...wanted.children].map((child) => child.id));
  for (const child of [...old.children]) {
    if (child.id && !ids.has(child.id)) child.remove();
  }
  const named = new Map([...old.children].filter((child) => child.id).map((child) => [child.id, child]));
  let next = old.firstChild; // all before this are in place
  for (const node of [...wanted.childNodes]) {
    const nextUnnamed = next?.id ? null : next;
    const match = node.id ? named.get(node.id) : nextUnnamed;
    if (match?.nodeName === node.nodeName) {
      next = removeUnnamed(next, match);
      if (next === match) next = match.nextSibling;
      else old.insertBefore(match, next);
      morphNode(match, node);
    } else {
      old.insertBefore(node, next);
    }
  }
  while (next) {
    const stale = next;
    next = next.nextSibling;
    stale.remove();
  }
}

/** Clear the way to `match`, which would lose the focus if it were moved. Return the first node left. */
function removeUnnamed(from, match) {
  let next = from;
  while (next && next !== match && !next.id) {
    const stale = next;
    next = next.nextSibling;
    stale.remove();
  }
  return next;
}

/** Make a node the same as another of its type, but for what the user has opened, or typed and not sent. */
function morphNode(old, wanted) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return;
  }
  if (old.nodeName === "DETAILS") wanted.open = old.open;
  const { value, checked } = unsent.has(old) ? old : wanted;
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value: text } of wanted.attributes) {
    if (old.getAttribute(name) !== text) old.setAttribute(name, text);
  }
  morphChildren(old, wanted);
  if (old.matches("input:not([type=file]), select, textarea")) {
    if (old.value !== value) old.value = value;
    if (old.type === "checkbox") old.checked = checked;
  }
}
