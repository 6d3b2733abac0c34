// A list or grid of any length, of which only the part in sight is in the page.

import {h} from "./page.js";

const SPARE_ROWS = 2;

export class Scroller {
  /** `cell()` gives {width, height}, with no width for a list. `make(item)` gives an element with `update(item)`. */
  constructor(box, cell, make) {
    Object.assign(this, {box, cell, make, items: [], shown: new Map()});
    this.inner = box.appendChild(h("div.rows", {role: "presentation"}));
    box.addEventListener("scroll", () => this.draw(), {passive: true});
    new ResizeObserver(() => this.draw()).observe(box);
  }

  show(items) {
    this.items = items;
    this.draw(true);
  }

  clear() {
    this.inner.replaceChildren();
    this.shown.clear();
  }

  get across() {
    const {width} = this.cell();
    return width ? Math.max(1, Math.floor(this.box.clientWidth / width)) : 1;
  }

  draw(fresh = false) {
    if (this.box.hidden) return this.clear();
    const {width, height} = this.cell(),
      across = this.across,
      {scrollTop, clientHeight} = this.box;
    this.inner.style.height = `${Math.ceil(this.items.length / across) * height}px`;
    const first = Math.max(0, Math.floor(scrollTop / height) - SPARE_ROWS) * across;
    const last = (Math.ceil((scrollTop + clientHeight) / height) + SPARE_ROWS) * across;
    const wanted = new Map(
      this.items.slice(first, last).map((item, at) => [item.key, [item, first + at]]),
    );
    for (const [key, element] of this.shown) {
      if (wanted.has(key)) continue;
      // Or the pictures of cards that were scrolled past would be drawn before those in sight.
      element.querySelector("img")?.removeAttribute("src");
      element.remove();
      this.shown.delete(key);
    }
    let next = this.inner.firstChild;
    for (const [key, [item, index]] of wanted) {
      const known = this.shown.get(key),
        element = known || this.make(item);
      this.shown.set(key, element);
      if (fresh || !known) element.update(item);
      element.style.top = `${Math.floor(index / across) * height}px`;
      element.style.height = `${height}px`;
      if (width) {
        element.style.width = `${100 / across}%`;
        element.style.insetInlineStart = `${((index % across) * 100) / across}%`;
      }
      // The page keeps the list's order, for Tab. Moving an element would take its focus.
      if (element === next) next = next.nextSibling;
      else this.inner.insertBefore(element, next);
    }
  }

  /** Scrolls to an item, and gives its element. */
  reveal(key) {
    const index = this.items.findIndex((item) => item.key === key);
    if (index < 0) return null;
    const {height} = this.cell(),
      top = Math.floor(index / this.across) * height;
    const lowest = top + height + this.inner.offsetTop - this.box.clientHeight;
    this.box.scrollTop = Math.min(top, Math.max(this.box.scrollTop, lowest));
    this.draw();
    return this.shown.get(key);
  }
}
