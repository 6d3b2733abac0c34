// The Photos screen: a pile for each set, and the chosen photo inside its card.

import {cellField, keyed, setPicture, showInheriting, sought} from "./cells.js";
import {change, follow, refresh, saving, toastDeleted} from "./desk.js";
import {framer} from "./framing.js";
import {
  $,
  capital,
  confirmed,
  h,
  offer,
  showProblems,
  t,
  takeChosen,
  takeDrops,
  toast,
} from "./page.js";
import {ask, cardAddress, job, proofIn, uploadAll} from "./server.js";
import {addSet, deleteSet} from "./sets.js";

const piles = new Map(),
  proof = proofIn($("#proof"));
let album = null,
  chosen = null,
  dragged = null,
  frame = null;

const tiles = () => [...piles.values()].flatMap((pile) => [...pile.tiles.values()]);
const about =
  (tile, more = {}) =>
  () => ({set: tile.set.name, row: sought(tile.row), ...more});
const frameIt = (tile, values, answered) =>
  change("frame_photo", about(tile, values), undefined, answered);
const frames = framer($("#window"), $("#zoom"), (shares, answered) =>
  frameIt(chosen, {shares}, answered),
);

function drawProof(cells = {}) {
  return proof({
    id: chosen.row.id,
    v: chosen.row.version,
    cells,
    width: Math.round(360 * Math.max(devicePixelRatio, 1.5)),
  });
}

async function drawInspector() {
  for (const tile of tiles()) $("button", tile).setAttribute("aria-pressed", tile === chosen);
  $("#inspector").hidden = !chosen || !chosen.set.editable;
  if (!chosen) return;
  const {row, set} = chosen;
  offer(
    $("#move"),
    album.sets.filter(({editable}) => editable).map(({name, title}) => [name, capital(title)]),
    set.name,
  );
  $("#replace").hidden = set.folder;
  $("#move").parentNode.hidden = $("#move").length < 2;
  drawProof();
  const {problems, framing} = await ask("framing", {id: row.id});
  if (row !== chosen?.row) return;
  showProblems($("#card-problems"), problems);
  frame = framing;
  $("#window").hidden = $("#framing").hidden = !frame;
  if (frame)
    frames.show(
      frame,
      set.size,
      `photo?${new URLSearchParams({id: row.id, turn: frame.turn, v: frame.version})}`,
    );
}

function choose(tile) {
  if (tile === chosen) return;
  frames.flush();
  chosen = tile;
  frames.settle();
  drawInspector();
}

function makeTile(set) {
  const picture = h("img.face", {
    alt: "",
    loading: "lazy",
    draggable: "false",
    width: set.size[0],
    height: set.size[1],
  });
  const button = h(
    "button",
    {
      draggable: "true",
      onclick: ({detail}) => {
        choose(tile);
        // Chosen by keyboard, its framing and buttons come next.
        if (!detail) ($("#window:not([hidden])") || $("#copy")).focus();
      },
      ondragstart: (event) => {
        event.dataTransfer.setData("text/plain", "");
        dragged = tile;
      },
      ondragend: () => {
        dragged = null;
      },
    },
    picture,
    h("span.tag.gold", {hidden: true, "aria-hidden": "true"}, "!"),
  );
  const name = cellField(
    h("input", {dir: "auto", "aria-label": t("Name"), readonly: !set.editable}),
    set.name,
    () => tile.row,
    set.title_column,
    (text) => drawProof({[set.title_column]: text}),
  );
  const tile = h("li", {onfocusin: () => choose(tile)}, button, name);
  name.addEventListener("keydown", (event) => {
    const next = tile.nextSibling.row && tile.nextSibling;
    if (!next || !["Enter", "Tab"].includes(event.key) || event.shiftKey || event.isComposing)
      return;
    event.preventDefault();
    $("input", next).select();
    $("input", next).focus();
  });
  // One picture dropped on a card takes the place of its own. A folder's cards are its pictures.
  if (!set.folder) {
    takeDrops(button, (files) =>
      files.length === 1
        ? setPicture(set.name, tile.row, "", files[0])
        : addPhotos(set.name, files),
    );
  }
  tile.update = (row, within) => {
    Object.assign(tile, {row, set: within});
    const address = cardAddress({id: row.id, v: row.version, width: 240});
    if (picture.getAttribute("src") !== address) picture.src = address;
    button.setAttribute("aria-label", row.label);
    name.placeholder = row.name || t("Name");
    name.classList.toggle("named", Boolean(row.name));
    name.show(row.cells[set.title_column] || "");
  };
  return tile;
}

async function addPhotos(set, files) {
  try {
    await uploadAll("add_photo", files, {set});
  } finally {
    await refresh();
  }
}

function makePile({name}) {
  const input = h("input", {type: "file", multiple: true, accept: "image/*,.heic"});
  const adding = h("li.adding", {}, h("label.button.camera", {}, t("Add photos"), input));
  const inheriting = h(
    "label.check.changing",
    {},
    h("input", {type: "checkbox"}),
    t("Keep the game's own cards"),
  );
  const naming = h("input", {
    type: "checkbox",
    onchange: () => change("print_names", {set: name, wanted: naming.checked}),
  });
  const deleting = h(
    "button.quiet.changing",
    {onclick: () => deleteSet(name)},
    t("Delete this set"),
  );
  const heading = saving(
    h("input.grow", {dir: "auto", "aria-label": t("Set"), maxlength: 40, readonly: album.locked}),
    (text, was) => ask("retitle_set", {set: name, text, was}),
  );
  const list = h("ul", {}, adding);
  const pile = h(
    "section.pile",
    {
      ondragover: (event) => dragged && (event.preventDefault(), pile.classList.add("over")),
      ondrop: () => dragged && change("move_photo", about(dragged, {to: name})),
    },
    h(
      "div.tools",
      {},
      heading,
      h("label.check.changing", {}, naming, t("Print their names")),
      inheriting,
      deleting,
    ),
    list,
  );
  takeChosen(input, (files) => addPhotos(name, files));
  takeDrops(pile, (files) => addPhotos(name, files));
  pile.tiles = new Map();
  pile.update = (set) => {
    heading.show(capital(set.title));
    deleting.hidden = set.rows.length > 0 || album.sets.length < 2;
    adding.hidden = !set.editable;
    naming.checked = Boolean(set.names);
    naming.parentNode.hidden = set.names === null || !set.rows.length;
    showInheriting(inheriting, set);
    pile.tiles = arranged(
      list,
      pile.tiles,
      set.rows,
      ({key}) => key,
      () => makeTile(set),
      adding,
    );
    for (const row of set.rows) pile.tiles.get(row.key).update(row, set);
  };
  return pile;
}

/** Gives `box` an element for each item. Those it has stay where they are, and so keep their focus. */
function arranged(box, known, items, keyOf, make, last = null) {
  const wanted = new Map(items.map((item) => [keyOf(item), known.get(keyOf(item)) || make(item)]));
  for (const [key, element] of known) if (!wanted.has(key)) element.remove();
  let next = box.firstChild || last;
  for (const element of wanted.values()) {
    if (element === next) next = next.nextSibling;
    else box.insertBefore(element, next);
  }
  return wanted;
}

async function load() {
  album = await ask("photos");
  for (const set of album.sets) keyed(set.rows);
  const place = tiles().indexOf(chosen);
  const made = arranged($("#piles"), piles, album.sets, ({name}) => name, makePile);
  piles.clear();
  for (const set of album.sets) piles.set(set.name, made.get(set.name)).get(set.name).update(set);
  document.body.classList.toggle("locked", album.locked);
  $("#find").hidden = !album.finder || !tiles().length;
  if (!chosen?.isConnected) chosen = tiles()[Math.min(Math.max(place, 0), tiles().length - 1)];
  showProblems($("#deck-problems"), album.problems);
  await drawInspector();
  markFaulty(album);
}

async function markFaulty(of) {
  for (let finished = false; !finished && of === album;) {
    const found = await ask("photo_problems");
    for (const tile of tiles()) $(".tag", tile).hidden = !found.ids.includes(tile.row.id);
    finished = found.finished;
  }
}

$("#proof").addEventListener("load", frames.settle);
$("#turn").onclick = () => frameIt(chosen, {turn: frame.turn + 90});
$("#move").onchange = ({target}) => change("move_photo", about(chosen, {to: target.value}));
takeChosen($("#replace input"), ([file]) => setPicture(chosen.set.name, chosen.row, "", file));
$("#copy").onclick = () => change("copy_row", about(chosen));
$("#delete").onclick = () => change("delete_row", about(chosen), toastDeleted);
$("#new-set").onclick = async () => {
  await addSet(true);
  $("#piles").lastChild?.scrollIntoView({block: "nearest"});
};
$("#find").onclick = async () => {
  const download = album.finder === "needs-model";
  if (download && !(await confirmed($("#fetching")))) return;
  const {found, none} = await job("find_faces", {download});
  toast(
    [
      t("Faces found: {number}", {number: found}),
      none && t("Photos with no face found: {number}", {number: none}),
    ].filter(Boolean),
  );
  await refresh();
};
takeDrops(document.body, (files) => addPhotos((chosen?.set || album.sets[0]).name, files));

follow(load);
