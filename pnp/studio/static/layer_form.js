// A form for a layer's keys, made from what the templates say of each key.

import {enter, withColourPicker} from "./cells.js";
import {saving} from "./desk.js";
import {capital, h, t} from "./page.js";

const PLACING = ["left", "right", "top", "bottom", "width", "height"];
const USUAL = ["text", "file", "icon", "fill", "colour", "stroke", "font", "size", "weight", "align", "radius", "fit"];
// The rest keep the names that a template's file and the manual give them.
const LABELS = {
  left: t("Left"), right: t("Right"), top: t("Top"), bottom: t("Bottom"), width: t("Width"), height: t("Height"),
  text: t("Text"), file: t("Picture"), icon: t("Icon"), colour: t("Colour"), fill: t("Fill"), stroke: t("Outline"),
  font: t("Font"), size: t("Size"), weight: t("Boldness"), align: t("Align"), radius: t("Corners"), name: t("Name"),
};
const TYPING_MS = 80;

function control(key, locked, save) {
  const label = LABELS[key.name] || capital(key.name.replaceAll("_", " ")), isSwitch = key.kind === "switch";
  const listed = isSwitch ? ["true", "false"] : key.choices;
  const facts = {name: key.name, title: key.help, disabled: locked, "aria-label": label};
  const field = saving(isSwitch || key.kind === "choice" ? h("select", facts)
    : key.name === "text" ? h("textarea", {...facts, rows: 2, dir: "auto"})
      : h("input", {...facts, placeholder: key.default, dir: "ltr", autocomplete: "off", spellcheck: "false"}),
  (text, was) => save(key.name, text, was), undefined, TYPING_MS);
  let shown = field;
  if (field.options) {
    const show = field.show, word = (value) => isSwitch ? (value === "true" ? t("Yes") : t("No")) : value;
    field.append(h("option", {value: ""}, `(${word(key.default)})`), ...listed.map((value) => h("option", {value}, word(value))));
    field.show = (value) => {
      // A template may give a choice as a field, such as {fit}.
      if (![...field.options].some((option) => option.value === value)) field.append(h("option", {value}, value));
      show(value);
    };
  } else if (["colour", "paint"].includes(key.kind)) {
    shown = withColourPicker(field, t("Choose a colour"));
  } else if (listed.length) {
    field.setAttribute("list", `usual-${key.name}`);
    shown = h("span.joined", {}, field, h("datalist", {id: `usual-${key.name}`}, listed.map((value) => h("option", {value}))));
  }
  return {field, label: h("label", {lang: !LABELS[key.name] && "en"}, label, shown)};
}

/** Fills `box`, and gives the fields by key. `save(key, text, was)` asks the server. */
export function layerForm(box, keys, written, locked, save) {
  const fields = new Map(), open = box.querySelector("details")?.open;
  const part = (style, chosen) => h(`div.settings${style}`, {}, chosen.map((key) => {
    const {field, label} = control(key, locked, save);
    fields.set(key.name, field);
    return label;
  }));
  const placing = PLACING.map((name) => keys.find((key) => key.name === name)).filter(Boolean);
  const first = keys.filter(({name, common, required}) => !common && (required || USUAL.includes(name) || name in written));
  const rest = keys.filter((key) => !placing.includes(key) && !first.includes(key)).sort((a, b) => a.common - b.common);
  box.replaceChildren(
    part("", first),
    h("h3", {}, t("Place, in mm or %")), part(".placing", placing),
    h("details.options", {open}, h("summary", {}, t("More")), part("", rest)));
  return fields;
}

export function insertAtCaret(field, text) {
  const at = field.visited ? field.selectionStart : field.value.length;
  const end = field.visited ? field.selectionEnd : at;
  const gap = !field.visited && field.value ? " " : "";
  enter(field, field.value.slice(0, at) + gap + text + field.value.slice(end));
}

addEventListener("focusin", ({target}) => { target.visited = true; });
