/* exported byId, html, svg, showText, pageData, figure, counted */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function byId(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return element;
}

/**
 * Strings become text nodes: no script here ever parses markup.
 * @param {string} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * Fills an element, or hides it if there is nothing to say.
 * @param {string} id
 * @param {(Node | string)[]} children
 */
function showText(id, ...children) {
  const element = byId(id, HTMLElement);
  element.replaceChildren(...children);
  element.hidden = element.textContent === "";
}

/** @returns {unknown} */
function pageData() {
  return JSON.parse(byId("data", HTMLScriptElement).text);
}

/** @param {number} count */
function figure(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}
