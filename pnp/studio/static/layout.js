// The Layout screen: a template's layers, the real card, and a form for the chosen layer.

import {change, follow, refresh} from "./desk.js";
import {easel} from "./easel.js";
import {layerForm} from "./layer_form.js";
import {chooseLook} from "./looks.js";
import {$, capital, confirmed, h, memory, offer, showProblems, switched, t} from "./page.js";
import {ask, proofIn} from "./server.js";
import {showSets} from "./sets.js";
import {columnName} from "./words.js";

const TYPES = {
  text: t("Text"),
  picture: t("Picture"),
  rect: t("Rectangle"),
  ellipse: t("Circle"),
  line: t("Line"),
  icon: t("Icon"),
  star: t("Star"),
  polygon: t("Polygon"),
  pattern: t("Pattern"),
  qr: t("QR code"),
  group: t("Group"),
};
const OTHER = "*";
const known = await ask("layer_keys"),
  proof = proofIn($("#proof"));
let state = null,
  face = "front",
  index = 0,
  longest = null,
  trail = null,
  form = null;

const layerAt = (wanted) => state.layers.find((layer) => `${layer.trail}` === `${wanted}`);
const typeName = (type) => TYPES[type] || capital(type || "?");
const layerName = ({keys}) => keys.name || keys.text || typeName(keys.type);

/** What is shown now, to be read with the layer's keys as they are when its turn comes. */
function about(more = {}, chosen = trail) {
  const at = {id: state.id, face, trail: chosen || []};
  return () => ({at: {...at, keys: layerAt(chosen)?.keys || {}}, ...more});
}

const arrive = (answer) => {
  trail = answer.trail;
};
const remove = () =>
  change("delete_layer", about(), () => {
    trail = null;
  });
const addLayer = (type, text) => change("add_layer", about({type, text}, null), arrive);

function choose(layer) {
  trail = layer?.trail;
  draw();
  $("#layers [aria-pressed=true]")?.scrollIntoView({block: "nearest"});
}

const card = easel($("#card"), {
  choose,
  remove,
  move: (by, nudge) => change("move_layer", about({by, nudge})),
});

/** The top layer comes first, and a group before its own layers. */
function topDown(a, b) {
  const differs = a.trail.findIndex((step, depth) => step !== b.trail[depth]);
  return differs < 0 || differs >= b.trail.length
    ? a.trail.length - b.trail.length
    : b.trail[differs] - a.trail[differs];
}

function drawList(chosen) {
  const focused = $("#layers").contains(document.activeElement);
  const listed = state.layers.filter(
    (layer) => layer.box || layer === chosen || $("#unused").checked,
  );
  $("#unused").parentNode.hidden = state.layers.every(({box}) => box);
  $("#layers").replaceChildren(
    ...listed
      .sort(topDown)
      .map((layer) =>
        h(
          "li",
          {},
          h(
            layer.box ? "button" : "button.unused",
            {
              style: `--depth:${layer.trail.length - 1}`,
              "aria-pressed": String(layer === chosen),
              onclick: () => choose(layer),
            },
            h("bdi", {}, layerName(layer)),
            (layer.keys.name || layer.keys.text) && h("small", {}, typeName(layer.keys.type)),
          ),
        ),
      ),
  );
  if (focused) $("#layers [aria-pressed=true]")?.focus();
}

function drawForm(layer) {
  const identity =
    layer && JSON.stringify([state.set, state.template, face, layer.trail, layer.keys.type]);
  $("#layer-name").textContent = layer ? layerName(layer) : t("Choose a layer.");
  $("#arranging").hidden = $("#keys").hidden = !layer;
  if (!layer) return void (form = null);
  if (form?.identity !== identity) {
    const made = (form = {identity, at: {id: state.id, face, trail: layer.trail}});
    form.show = layerForm($("#keys"), known.types[layer.keys.type] || [], layer.keys, state, {
      save: (key, text, was) => ask("set_key", {at: made.at, key, text, was}),
      move: (by) => change("move_layer", about({by, nudge: false}, layer.trail)),
    });
  }
  Object.assign(form.at, {id: state.id, keys: layer.keys});
  form.show(layer);
}

function draw() {
  const layer = layerAt(trail);
  card.show(state, layer);
  drawList(layer);
  drawForm(layer);
}

function drawStyle() {
  const sides = (size) => `${[...size].sort((a, b) => a - b)}`,
    label = (size) => `${size.map((side) => Number(side.toFixed(1))).join(" × ")} mm`;
  const sizes = Object.entries(known.sizes),
    named = sizes.find(([, size]) => sides(size) === sides(state.size));
  offer(
    $("#size"),
    [
      ...(named ? [] : [["", label(state.size)]]),
      ...sizes.map(([name, size]) => [name, `${capital(name)}, ${label(size)}`]),
      [OTHER, t("Another size")],
    ],
    named?.[0] || "",
  );
  offer(
    $("#field"),
    [
      ["", t("Add a field")],
      ...state.fields.map((field) => [field.name, columnName(field)]),
      [OTHER, t("New column")],
    ],
    "",
  );
}

async function load() {
  const before = `${state?.set} ${state?.template}`;
  state = await ask("layout", {set: memory.get("set") || "", face, index, longest});
  if (`${state.set} ${state.template}` !== before) trail = null;
  longest = null;
  document.body.classList.toggle("locked", state.locked);
  showSets($("#sets"), state.sets, state.set, () => {
    index = 0;
    refresh();
  });
  $(".bench").hidden = !state.id;
  $("#look").disabled = !state.id;
  $("#none").hidden = Boolean(state.id);
  if (!state.id) return;
  index = state.index;
  $("#place").textContent = t("{done} of {total}", {done: index + 1, total: state.count});
  showProblems($("#problems"), state.problems, true);
  drawStyle();
  draw();
  proof({
    id: state.id,
    v: state.version,
    face,
    width: Math.round($("#card").clientWidth * Math.max(devicePixelRatio, 1.5)),
  });
}

function step(by) {
  index += by;
  refresh();
}

$("#unused").onchange = draw;
$("#previous").onclick = () => step(-1);
$("#next").onclick = () => step(1);
$("#longest").onclick = () => {
  longest = layerAt(trail)?.keys.text || "";
  refresh();
};
switched($("#faces"), (chosen) => {
  [face, trail] = [chosen, null];
  refresh();
});
$("#layers").addEventListener("keydown", card.keydown);
// On a closed list an arrow key would choose the next item, and so add a layer unasked.
addEventListener("keydown", (event) => {
  if (
    !event.target.matches(".menu-like") ||
    !event.key.startsWith("Arrow") ||
    !event.target.showPicker
  )
    return;
  event.preventDefault();
  event.target.showPicker();
});
$("#raise").onclick = () => change("raise_layer", about({by: 1}), arrive);
$("#lower").onclick = () => change("raise_layer", about({by: -1}), arrive);
$("#delete").onclick = remove;
$("#look").onclick = () => chooseLook(state.set, known.looks, state.template, {id: state.id});
$("#size").onchange = async ({target}) => {
  const typed = target.value === OTHER && (await confirmed($("#sizing")));
  const size = typed ? `${typed.width}x${typed.height}mm` : target.value;
  if (size === OTHER) drawStyle();
  else await change("restyle", {set: state.set, size});
};
$("#turn").onclick = () => change("restyle", {set: state.set, turn: true});
offer($("#add"), [["", t("Add a layer")], ...known.addable.map((type) => [type, TYPES[type]])]);
$("#add").onchange = ({target}) => {
  const type = target.value;
  target.value = "";
  addLayer(type, type === "text" ? t("Text") : "");
};
$("#field").onchange = ({target}) => {
  const field = state.fields.find(({name}) => name === target.value);
  target.value = "";
  if (field) addLayer(field.role.endsWith("image") ? "picture" : "text", `{${field.name}}`);
  else location.href = "cards?columns";
};
$("#duplicate").onclick = () => change("duplicate_layer", about(), arrive);

follow(load);
