// Finding elements, and listening to them.

/**
 * An element that may not be there.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T | null}
 */
export const find = (selector, within = document) => within.querySelector(selector);

/**
 * An element that the page's template always has.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function $(selector, within = document) {
  const element = /** @type {T | null} */ (find(selector, within));
  if (!element) throw new Error(`The page has no ${selector}.`);
  return element;
}

/**
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} [within]
 */
export const $$ = (
  selector,
  within = document,
) => /** @type {T[]} */ ([...within.querySelectorAll(selector)]);

/** @param {Event} event */
export const targetOf = (event) => /** @type {HTMLElement} */ (event.target);

/** @param {KeyboardEvent} event */
export const isShortcut = (event) => event.ctrlKey || event.metaKey || event.altKey;

/**
 * A data attribute that the element's template always gives.
 * @param {HTMLElement} element
 * @param {string} name
 */
export const dataOf = (element, name) => element.dataset[name] ?? "";

/** @param {HTMLFormElement} form */
export const valuesOf = (
  form,
) => /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form)));

/**
 * Listen on the document for events on anything that matches the selector.
 * @template {keyof DocumentEventMap} Type
 * @template {Element} [T=HTMLElement]
 * @param {Type} type
 * @param {string} selector
 * @param {(element: T, event: DocumentEventMap[Type]) => unknown} handle
 */
export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target instanceof Element && event.target.closest(selector);
    if (element) handle(/** @type {T} */ (element), event);
  });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/**
 * The stylesheet reads these; the content policy forbids style attributes.
 * @param {HTMLElement} element
 * @param {Record<string, number | string>} values
 */
export function setVariables(element, values) {
  for (const [name, value] of Object.entries(values)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/** The path under which the server is mounted. */
export const root = dataOf(document.body, "root");
/** The address that goes in links for other people. */
export const site = dataOf(document.body, "site");
export const embedded = document.body.classList.contains("embedded");
