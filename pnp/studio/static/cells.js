// The fields in which a card's cells are edited, wherever on a page they stand.

import {change, refresh, saving} from "./desk.js";
import {$, h, t, takeChosen} from "./page.js";
import {ask, inTurn, upload, withProgress} from "./server.js";

/** How the server finds a row again, even if its file has changed since. */
export const sought = ({ref, number, cells}) => ({ref, number, cells});

// A row with no id is known to the server by its cells, and to the page by one lasting key.
const keys = new Map();

export function keyed(rows) {
  const taken = new Set();
  for (const row of rows) {
    row.key = keys.get(row.ref) ?? row.ref;
    while (taken.has(row.key)) row.key += "+";
    taken.add(row.key);
  }
}

/** `row()` gives the row as it now is. */
export function cellField(field, set, row, column, typed) {
  return saving(
    field,
    async (text, was) => {
      const current = row();
      const {ref} = await ask("edit_cell", {set, row: sought(current), column, text, was});
      keys.set((current.ref = ref), current.key);
      current.cells[column] = text;
    },
    typed,
  );
}

export function enter(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", {bubbles: true}));
}

export function withPicturePicker(field, chosen) {
  const input = h("input", {
    type: "file",
    accept: "image/*,.heic",
    "aria-label": t("Choose a picture"),
  });
  takeChosen(input, ([file]) => chosen(file));
  return h(
    "span.joined",
    {},
    field,
    h("span.button.camera.quiet.editing", {}, t("Choose a picture"), input),
  );
}

export async function setPicture(set, row, column, file) {
  await inTurn(() => withProgress(() => upload("set_picture", file, {set, ref: row.ref, column})));
  await refresh();
}

export function withColourPicker(field, label) {
  const swatch = h("input", {
    type: "color",
    "aria-label": label,
    oninput: () => enter(field, swatch.value),
  });
  const pen = document.createElement("canvas").getContext("2d"),
    show = field.show;
  const match = () => {
    pen.fillStyle = "#fff";
    pen.fillStyle = field.dataset.colour || "";
    if (field.value.startsWith("#") || !field.dataset.colour)
      pen.fillStyle = field.value || field.placeholder;
    if (pen.fillStyle.startsWith("#")) swatch.value = pen.fillStyle;
    swatch.disabled = field.readOnly || field.disabled;
  };
  field.show = (value) => {
    show(value);
    match();
  };
  field.addEventListener("input", match);
  return h("span.joined", {}, field, swatch);
}

/** The checkbox that says whether an edition's set keeps the cards that it inherits. */
export function showInheriting(label, set) {
  const box = $("input", label);
  label.hidden = set.inherits === null;
  box.checked = Boolean(set.inherits);
  box.onchange = () => change("inherit", {set: set.name, keep: box.checked});
  return label;
}
