// A form for a layer's keys, made from what the templates say of each key.

import {enter, withColourPicker} from "./cells.js";
import {saving} from "./desk.js";
import {capital, h, offer, t, takeChosen} from "./page.js";
import {upload, withProgress} from "./server.js";
import {columnName} from "./words.js";

const USUAL = [
  "text",
  "file",
  "icon",
  "fill",
  "colour",
  "stroke",
  "font",
  "size",
  "weight",
  "italic",
  "align",
  "radius",
  "fit",
];
// The rest keep the names that a template's file and the manual give them.
const LABELS = {
  left: t("Left"),
  top: t("Top"),
  width: t("Width"),
  height: t("Height"),
  text: t("Text"),
  file: t("Picture"),
  icon: t("Icon"),
  colour: t("Colour"),
  fill: t("Fill"),
  stroke: t("Outline"),
  font: t("Font"),
  size: t("Size"),
  weight: t("Boldness"),
  italic: t("Italic"),
  align: t("Align"),
  radius: t("Corners"),
  name: t("Name"),
};
const WEIGHTS = ["300", "400", "500", "600", "700", "800", "900"],
  TYPING_MS = 80;

function control(key, locked, save) {
  const label = LABELS[key.name] || capital(key.name.replaceAll("_", " ")),
    isSwitch = key.kind === "switch";
  const listed = isSwitch ? ["true", "false"] : key.name === "weight" ? WEIGHTS : key.choices;
  const facts = {name: key.name, title: key.help, disabled: locked, "aria-label": label};
  const field = saving(
    isSwitch || key.name === "weight" || ["choice", "font"].includes(key.kind)
      ? h("select", facts)
      : key.name === "text"
        ? h("textarea", {...facts, rows: 2, dir: "auto"})
        : h("input", {
            ...facts,
            placeholder: key.default,
            dir: "ltr",
            autocomplete: "off",
            spellcheck: "false",
          }),
    (text, was) => save(key.name, text, was),
    undefined,
    TYPING_MS,
  );
  let shown = field;
  if (field.options) {
    const show = field.show,
      word = (value) => (isSwitch ? (value === "true" ? t("Yes") : t("No")) : value);
    field.append(
      h("option", {value: ""}, `(${word(key.default)})`),
      ...listed.map((value) => h("option", {value}, word(value))),
    );
    field.show = (value) => {
      // A template may give a choice as a field, such as {fit}.
      if (![...field.options].some((option) => option.value === value))
        field.append(h("option", {value}, value));
      show(value);
    };
  } else if (["colour", "paint"].includes(key.kind)) {
    shown = withColourPicker(field, t("Choose a colour"));
  } else if (listed.length) {
    field.setAttribute("list", `usual-${key.name}`);
    shown = h(
      "span.joined",
      {},
      field,
      h(
        "datalist",
        {id: `usual-${key.name}`},
        listed.map((value) => h("option", {value})),
      ),
    );
  }
  return {field, label: h("label", {lang: !LABELS[key.name] && "en"}, label, shown)};
}

/** Where the layer lies on the card, whatever its keys say. Changing a number is like a drag. */
function placeFields(locked, move) {
  let box = null;
  const inputs = ["left", "top", "width", "height"].map((name, at) =>
    h("input", {
      type: "number",
      step: "any",
      disabled: locked,
      onchange: ({target}) => {
        const by = target.value === "" ? 0 : target.valueAsNumber - box[at];
        box[at] += by;
        if (by) move([0, 1, 2, 3].map((edge) => (edge === at || edge === at + 2 ? by : 0)));
      },
    }),
  );
  const part = h(
    "div.list",
    {},
    h("h3", {}, t("On the card, in mm")),
    h(
      "div.settings.placing",
      {},
      ["left", "top", "width", "height"].map((name, at) =>
        h("label", {}, LABELS[name], inputs[at]),
      ),
    ),
  );
  part.show = (drawn) => {
    part.hidden = !drawn;
    drawn?.forEach((length, at) => {
      if (inputs[at] !== document.activeElement || length !== box[at])
        inputs[at].value = Number(length.toFixed(1));
    });
    box = drawn && [...drawn];
  };
  return part;
}

/** Fills `box`. `hear.save(key, text, was)` asks the server, and `hear.move` is as for a drag. */
export function layerForm(box, keys, written, {locked, fields: columns}, hear) {
  const fields = new Map(),
    open = box.querySelector("details")?.open,
    place = placeFields(locked, hear.move);
  const part = (chosen) =>
    h(
      "div.settings",
      {},
      chosen.flatMap((key) => {
        const {field, label} = control(key, locked, hear.save);
        fields.set(key.name, field);
        const extra = locked
          ? null
          : key.name === "text"
            ? fieldPicker(field, columns)
            : key.kind === "font" && fontPicker(field);
        return extra ? [label, h("span"), extra] : [label];
      }),
    );
  const first = keys.filter(
    ({name, common, required}) => !common && (required || USUAL.includes(name)),
  );
  const rank = ({name, common}) => (name in written ? 0 : common ? 2 : 1);
  const rest = keys.filter((key) => !first.includes(key)).sort((a, b) => rank(a) - rank(b));
  box.replaceChildren(
    part(first),
    place,
    h("details.options", {open}, h("summary", {}, t("More")), part(rest)),
  );
  return (layer) => {
    place.show(layer.box);
    for (const [key, field] of fields) {
      field.dataset.colour = layer.colours[key] || "";
      field.show(layer.keys[key] || "");
    }
  };
}

function fieldPicker(text, columns) {
  const picker = h("select.menu-like", {
    "aria-label": t("Insert a field"),
    onchange: () => {
      insertAtCaret(text, `{${picker.value}}`);
      picker.value = "";
    },
  });
  return offer(picker, [
    ["", t("Insert a field")],
    ...columns.map((column) => [column.name, columnName(column)]),
  ]);
}

function fontPicker(font) {
  const input = h("input", {type: "file", accept: ".ttf,.otf,.ttc,.woff,.woff2"});
  takeChosen(input, async ([file]) => {
    const {family} = await withProgress(() => upload("add_font", file));
    font.append(h("option", {value: family}, family));
    enter(font, family);
  });
  return h("span.button.camera.quiet", {}, h("label", {}, t("Add a font"), input));
}

function insertAtCaret(field, text) {
  const at = field.visited ? field.selectionStart : field.value.length;
  const end = field.visited ? field.selectionEnd : at;
  const gap = !field.visited && field.value ? " " : "";
  enter(field, field.value.slice(0, at) + gap + text + field.value.slice(end));
}

addEventListener("focusin", ({target}) => {
  target.visited = true;
});
