// The Cards screen: a set's cards, and the chosen one beside its fields.

import {cardGrid, cardTable, markFaulty} from "./card_views.js";
import {
  cellField,
  keyed,
  showInheriting,
  setPicture,
  sought,
  withColourPicker,
  withPicturePicker,
} from "./cells.js";
import {change, follow, isUnsaved, refresh, toastDeleted} from "./desk.js";
import {chooseLook} from "./looks.js";
import {$, confirmed, h, memory, offer, showProblems, switched, t, takeDrops} from "./page.js";
import {ask, proofIn, upload, uploadAll, withProgress} from "./server.js";
import {addSet, deleteSet, showSets} from "./sets.js";
import {ROLES, columnName} from "./words.js";

const CHECK_REST_MS = 150;
const proof = proofIn($("#proof"));
let face = "front",
  shape = "",
  problems = {rows: {}, deck: []},
  checking = 0,
  form = null,
  arrival = null;

const view = {
  set: null,
  chosen: null,
  problemsOf: (row) => problems.rows[row.ref] || [],
  /** The cards that are chosen besides, for printing. */
  others: new Set(),
  choose(key, {shiftKey, ctrlKey, metaKey} = {}) {
    if (view.chosen === key && !view.others.size) return;
    const [from, to] = [view.chosen, key]
      .map((each) => shown.findIndex((row) => row.key === each))
      .sort((a, b) => a - b);
    if (!(shiftKey || ctrlKey || metaKey)) view.others.clear();
    else if (!shiftKey && view.others.delete(key)) return draw();
    else
      for (const each of shiftKey ? shown.slice(from, to + 1).map((row) => row.key) : [view.chosen])
        view.others.add(each);
    view.chosen = key;
    draw();
  },
  typed: (column, text) => drawProof({[column]: text}),
  edit() {
    const field = $("#form textarea");
    field?.focus();
    return field;
  },
  remove: () => change("delete_row", aboutChosen(), toastDeleted),
  pasteOver(text, column) {
    const from = shown.findIndex(({key}) => key === view.chosen);
    const rows = shown.slice(from, from + text.split("\n").length);
    const columns = view.set.columns.slice(column).map(({name}) => name);
    return change("paste_over", () => ({
      set: view.set.name,
      text,
      columns,
      rows: rows.map(sought),
    }));
  },
};
let shown = [],
  tables = [],
  looks = [];
// Another screen may send someone here to mend a card, or to choose a look for a new deck.
let asked = new URLSearchParams(location.search);
history.replaceState(null, "", location.pathname);
if (asked.has("set")) memory.set("set", asked.get("set"));
const grid = cardGrid($("#grid"), view),
  table = cardTable($("#table"), view);
const chosenRow = () => view.set.rows.find(({key}) => key === view.chosen);

const chosenIds = () =>
  shown
    .filter(({key, id}) => id && (key === view.chosen || view.others.has(key)))
    .map(({id}) => id);

function aboutChosen() {
  const {
    chosen,
    set: {name},
  } = view;
  return () => ({set: name, row: sought(view.set.rows.find(({key}) => key === chosen) || {})});
}

function drawProof(typed = {}) {
  const row = chosenRow();
  $(".proof").hidden = $("#faces").hidden = !row?.version;
  if (!row?.version) return;
  for (const [name, field] of form?.fields || []) if (isUnsaved(field)) typed[name] ??= field.value;
  $("#proof").className = view.set.shape;
  proof({
    id: row.id,
    v: row.version,
    face,
    cells: typed,
    width: Math.round(360 * Math.max(devicePixelRatio, 1.5)),
  });
}

function makeForm(row) {
  const made = {key: row.key, row, fields: new Map()},
    set = view.set;
  const labels = set.columns.map((column) => {
    const {name, role} = column,
      wordy = !["image", "back_image", "colour", "count", "id", "stats"].includes(role);
    const field = cellField(
      h(wordy ? "textarea" : "input", {
        dir: "auto",
        rows: wordy && 1,
        class: role === "text" && "long",
        readonly: !set.editable || row.fixed || column.fixed,
        placeholder: role === "count" && "1",
        inputmode: role === "count" && "numeric",
        "aria-label": columnName(column),
      }),
      set.name,
      () => made.row,
      name,
      (text) => view.typed(name, text),
    );
    made.fields.set(name, field);
    const control =
      role.endsWith("image") && !column.fixed
        ? withPicturePicker(field, (file) => setPicture(set.name, made.row, name, file))
        : role === "colour"
          ? withColourPicker(field, t("Choose a colour"))
          : field;
    return h(
      ["stats", "count"].includes(role) ? "label.field.short" : "label.field",
      {},
      columnName(column),
      control,
    );
  });
  const minor = (_, at) =>
      set.columns[at].minor ||
      !(
        set.columns[at].own ||
        set.columns[at].name in row.cells ||
        set.columns[at].role === "count"
      ),
    open = $("#form details")?.open;
  $("#form").replaceChildren(...labels.filter((label, at) => !minor(label, at)));
  if (labels.some(minor)) {
    $("#form").append(
      h("details.options", {open}, h("summary", {}, t("More")), labels.filter(minor)),
    );
  }
  return made;
}

function drawInspector() {
  const row = chosenRow();
  $("#inspector").hidden = !row;
  if (!row) return;
  if (form?.key !== row.key) form = makeForm(row);
  form.row = row;
  $("#form").hidden = !$("#table").hidden;
  for (const [name, field] of form.fields) {
    field.show(row.cells[name] || "");
    markFaulty(field, view.problemsOf(row), name);
  }
  showProblems($("#card-problems"), view.problemsOf(row));
  if (!document.activeElement.closest("#table") || !isUnsaved(document.activeElement)) drawProof();
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function draw() {
  const words = folded($("#search").value).split(/\s+/).filter(Boolean),
    filter = $("#faulty");
  const faulty = view.set.rows.filter((row) => view.problemsOf(row).length);
  filter.textContent = t("Problems: {number}", {number: faulty.length});
  filter.hidden = !faulty.length;
  if (!faulty.length) filter.setAttribute("aria-pressed", false);
  // The card that is being edited stays, even once it no longer matches.
  const editing = document.activeElement.flush && view.chosen;
  const onlyFaulty = filter.getAttribute("aria-pressed") === "true";
  shown = view.set.rows.filter(
    (row) =>
      row.key === editing ||
      ((!onlyFaulty || view.problemsOf(row).length) &&
        words.every((word) =>
          (row.searched ??= folded(Object.values(row.cells).join(" "))).includes(word),
        )),
  );
  if (!shown.some(({key}) => key === view.chosen)) view.chosen = shown[0]?.key;
  $("#print").textContent = t("Print chosen: {number}", {number: chosenIds().length});
  $("#print").hidden = !chosenIds().length;
  $("#none").hidden = shown.length > 0;
  showProblems($("#deck-problems"), problems.deck, true);
  grid.show(shown);
  table.show(shown);
  drawInspector();
}

/** Every card is drawn to find its problems, a few at a time so that typing comes first. */
async function check() {
  for (const mine = ++checking; ;) {
    await new Promise((resolve) => setTimeout(resolve, CHECK_REST_MS));
    if (mine !== checking) return;
    const found = await ask("problems", {set: view.set.name, first: chosenRow()?.ref || ""});
    if (mine !== checking) return;
    const changed =
      JSON.stringify([found.rows, found.deck]) !== JSON.stringify([problems.rows, problems.deck]);
    problems = found;
    if (changed) draw();
    if (found.finished) return;
  }
}

async function load() {
  const {sets, set, locked, ...more} = await ask("cards", {set: memory.get("set") || ""});
  ({tables, looks} = more);
  $("#delete-set").hidden = sets.length < 2;
  keyed(set.rows);
  set.rows.forEach((row, at) => {
    row.place = at + 1;
  });
  const place = shown.findIndex(({key}) => key === view.chosen);
  if (set.name !== view.set?.name) {
    problems = {rows: {}, deck: []};
    view.chosen = null;
    $("#grid").scrollTop = $("#table").scrollTop = 0;
  } else if (!set.rows.some(({key}) => key === view.chosen)) {
    view.chosen = (
      set.rows.find(({number}) => number && number === form?.row.number) ||
      set.rows[Math.min(place, set.rows.length - 1)]
    )?.key;
  }
  view.set = set;
  if (shape !== (shape = JSON.stringify([set.name, set.columns, set.editable]))) {
    form = null;
    table.clear();
    table.head();
  }
  document.body.classList.toggle("locked", locked);
  document.body.classList.toggle("following", !set.editable);
  for (const button of [$("#add"), $("#paste"), $("#columns")]) button.hidden = set.folder;
  $("#add-photos").hidden = !set.folder;
  $("#followed").hidden = locked || set.editable;
  $("#followed span").textContent = t(
    "Edit {file} in your own program. The cards follow each time you save.",
    {file: set.file},
  );
  showSets($("#sets"), sets, set.name, refresh);
  showInheriting($("#inherit"), set);
  const arrived = set.rows.find(
    ({number, id}) => number === arrival || (id && id === asked?.get("card")),
  );
  if (arrived) {
    view.chosen = arrived.key;
    $("#search").value = "";
  }
  arrival = null;
  draw();
  if (arrived) ($("#grid").hidden ? table : grid).reveal(arrived.key);
  $("#look").hidden = set.inherits !== null || !set.rows.some(({id}) => id);
  if (asked && !$("#grid").hidden)
    setTimeout(() => document.activeElement === document.body && grid.reveal(view.chosen)?.focus());
  if (asked?.has("look") && !$("#look").hidden) $("#look").click();
  if (asked?.has("columns")) $("#columns").click();
  asked = null;
  if ($("#roles").open) drawRoles();
  check();
}

function drawRoles() {
  const focused = document.activeElement.name;
  const choices = [["", t("Not on the card")], ...Object.entries(ROLES)];
  $("#role-list").replaceChildren(
    ...view.set.columns
      .filter(({written}) => written)
      .map((column) => {
        const select = offer(h("select", {name: column.name}), choices, column.role);
        select.onchange = () =>
          change("give_role", {set: view.set.name, column: column.name, role: select.value});
        return h("label", {}, h("bdi", {}, column.heading), select);
      }),
  );
  [...$("#role-list").querySelectorAll("select")].find(({name}) => name === focused)?.focus();
}

const arriving = ({number}) => {
  arrival = number;
};
const pasteRows = (text) => change("paste_rows", {set: view.set.name, text}, arriving);

$("#add").onclick = async () => {
  await change("add_row", {set: view.set.name, text: t("New card")}, arriving);
  const fields = $("#grid").hidden ? table.reveal(view.chosen).fields : [...form.fields.values()];
  const field = fields.find(({value}) => value === t("New card")) || fields[0];
  field.focus();
  field.select();
};
$("#copy").onclick = () => change("copy_row", aboutChosen(), arriving);
$("#delete").onclick = view.remove;
$("#paste").onclick = async () => {
  const pasted = await confirmed($("#pasting"));
  if (!pasted) return;
  await pasteRows(pasted.rows);
  $("#pasting form").reset();
};
$("#columns").onclick = () => {
  drawRoles();
  $("#roles").showModal();
};
$("#add-column").onclick = async () => {
  const heading = $("#column-name").value.trim();
  $("#column-name").value = "";
  if (heading) await change("add_column", {set: view.set.name, heading});
};
$("#roles").addEventListener("close", ({target}) => {
  if (target.returnValue) $("#add-column").onclick();
  target.returnValue = $("#column-name").value = "";
});
$("#column-name").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  $("#add-column").click();
};
$("#look").onclick = () => {
  const {id} = [chosenRow(), ...view.set.rows].find((row) => row?.id);
  chooseLook(view.set.name, looks, view.set.template, {id});
};
$("#print").onclick = () => memory.set("to-print", {cards: chosenIds()});
$("#new-set").onclick = () => addSet(false);
$("#delete-set").onclick = () => deleteSet(view.set.name);
$("#followed button").onclick = () => change("copy_table", {set: view.set.name});
$("#search").oninput = draw;
$("#faulty").onclick = ({target}) => {
  target.setAttribute("aria-pressed", target.getAttribute("aria-pressed") !== "true");
  draw();
};
switched($("#faces"), (chosen) => {
  face = chosen;
  drawProof();
});
function showView(name) {
  memory.set("view", name);
  $("#grid").hidden = name !== "grid";
  $("#table").hidden = name !== "table";
  if (!view.set) return;
  table.head();
  draw();
  (name === "grid" ? grid : table).reveal(view.chosen);
}
switched($("#views"), showView)(memory.get("view") || "grid");
showView(memory.get("view") || "grid");

document.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (
    text.trim() &&
    view.set.editable &&
    !view.set.folder &&
    !event.target.closest("input, textarea")
  )
    pasteRows(text);
});
takeDrops(document.body, async (files) => {
  const {name: set, columns, folder} = view.set,
    image = columns.find(({role}) => role === "image");
  const list = files.find(({name}) => tables.some((suffix) => name.toLowerCase().endsWith(suffix)));
  const pictures = files.filter((file) => file !== list);
  if (list) arriving(await withProgress(() => upload("add_table", list, {set})));
  // One picture is for the chosen card. Several are new cards, unless a table names them.
  if (list || pictures.length > 1 || folder || !image || !form)
    await uploadAll(list ? "add_picture" : "add_photo", pictures, {set});
  else if (pictures.length) await setPicture(set, form.row, image.name, pictures[0]);
  await refresh();
});

follow(load);
