// Turns the page into a fresh one in place, so that scrolling, focus and typing are undisturbed.
"use strict";

// Nodes with an id are matched by it, and the others by their order.
function morph(target, fresh) {
  const named = new Map([...target.children].filter((n) => n.id).map((n) => [n.id, n]));
  const unnamed = [...target.childNodes].filter((node) => !node.id);
  const pairs = [...fresh.childNodes].map((node) => {
    const at = node.id ? -1 : unnamed.findIndex((old) => old.nodeName === node.nodeName);
    const old = node.id ? named.get(node.id) : at < 0 ? null : unnamed.splice(at, 1)[0];
    return [old?.nodeName === node.nodeName ? old : null, node];
  });
  // The leavers go first: a node that has to be moved loses the focus.
  const staying = new Set(pairs.map(([old]) => old));
  for (const node of [...target.childNodes]) if (!staying.has(node)) node.remove();
  let place = target.firstChild;
  for (const [old, node] of pairs) {
    if (old && old === place) place = place.nextSibling;
    else target.insertBefore(old || node, place);
    if (old) morphNode(old, node);
  }
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (old.nodeName !== "OUTPUT") morph(old, fresh);
}
