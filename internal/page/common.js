// What the page's scripts share.

/* exported element, child, addButton, save, showTip, onPrint */

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {Element} parent
 * @param {K} tag
 */
function child(parent, tag, text = "", className = "") {
  const made = parent.appendChild(document.createElement(tag));
  made.textContent = text;
  made.className = className;
  return made;
}

/**
 * Gives the card that holds an element one more button.
 * @param {Element} inside
 * @param {string} text
 * @param {() => void} action
 */
function addButton(inside, text, action) {
  const button = child(/** @type {Element} */ (inside.closest(".card")?.querySelector(".buttons")), "button", text);
  button.addEventListener("click", action);
  return button;
}

/**
 * Saves a file under the name of the card that holds an element.
 * @param {Element} inside
 * @param {string} extension
 * @param {Blob} content
 */
function save(inside, extension, content) {
  const name = inside.closest(".card")?.getAttribute("data-file") ?? "";
  const link = document.createElement("a");
  link.download = `${name.toLowerCase().replace(/[^\p{L}\p{N}_]+/gu, "-").slice(0, 60)}.${extension}`;
  link.href = URL.createObjectURL(content);
  link.click();
}

/**
 * Shows some text near a point of the tip's parent, and within that.
 * @param {HTMLElement} tip
 * @param {string} text
 * @param {number} x
 * @param {number} y
 */
function showTip(tip, text, x, y) {
  const { clientWidth, clientHeight } = /** @type {HTMLElement} */ (tip.parentElement);
  tip.hidden = false;
  tip.textContent = text;
  tip.style.left = `${Math.max(Math.min(x + 12, clientWidth - tip.offsetWidth), 0)}px`;
  tip.style.top = `${y + 16 + tip.offsetHeight < clientHeight ? y + 16 : y - 16 - tip.offsetHeight}px`;
}

/**
 * Calls back as printing begins and ends.
 * @param {(printing: boolean) => void} change
 */
function onPrint(change) {
  addEventListener("beforeprint", () => change(true));
  addEventListener("afterprint", () => change(false));
}
