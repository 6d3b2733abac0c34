// The Print screen: plain choices beside the real sheets, then the PDFs.

import {follow} from "./desk.js";
import {
  $,
  capital,
  confirmed,
  h,
  languageName,
  memory,
  offer,
  showProblems,
  t,
  toast,
} from "./page.js";
import {Cancelled, ask, job} from "./server.js";

const form = $("#choices"),
  fields = form.elements;
const FILES = {
  cards: t("Cards"),
  fronts: t("Fronts"),
  backs: t("Backs"),
  boards: t("Boards"),
  rules: t("Rules"),
  box: t("Box"),
};
const SIDES = {
  both: {backs: "long-edge"},
  twice: {backs: "long-edge", split: true},
  fold: {backs: "fold"},
  none: {backs: "none"},
};
const MOST_SHOWN = 120;
let offered = null,
  latest = 0,
  faulty = [],
  without = [],
  cards = [];

const chosen = () => Object.fromEntries(new FormData(form));

function options() {
  const {
    sides,
    players,
    bleed,
    changed,
    box,
    no_qr,
    own,
    only_translated,
    reverse_backs,
    printer,
    ...named
  } = chosen();
  const all = {
    ...named,
    ...SIDES[sides],
    without,
    players: Number(players),
    bleed: bleed && "3mm",
    changed: Boolean(changed),
    cards,
    only_translated: Boolean(only_translated && named.lang),
    own: Boolean(own),
    reverse_backs: sides === "twice" && Boolean(reverse_backs),
    box: Boolean(box),
    no_qr: Boolean(no_qr),
    printer: SIDES[sides].backs === "long-edge" && printer,
  };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => value));
}

const sheetCount = (count) => t("Sheets of paper: {number}", {number: count});

function showSheets({proof, files, paper: size, problems}) {
  const sheets = files?.reduce((sum, file) => sum + file.sheets, 0);
  $("#count").textContent = !files
    ? t("Mend these first")
    : files.length
      ? sheetCount(sheets)
      : t("Nothing has changed.");
  document.body.classList.toggle("stopped", !files);
  const ofWords = ({kind}) => /^(missing|stale)-translation$/.test(kind);
  $("#untranslated").hidden =
    !problems.some(ofWords) || "only_translated" in chosen() || cards.length > 0;
  showProblems(
    $("#problems"),
    problems.filter((problem) => !ofWords(problem)),
    true,
  );
  faulty = files ? [] : problems.map(({card}) => card?.id);
  $("#others").hidden = !faulty.length || !faulty.every(Boolean);
  $("#left-out").textContent = without.length
    ? t("Cards left out: {number}", {number: without.length})
    : "";
  $("#sheets").replaceChildren(
    ...(files || []).map(({role, pages}) =>
      h(
        "section",
        {},
        h("h3", {}, FILES[role] || role),
        h(
          "div.pages",
          {},
          Array.from({length: Math.min(pages, MOST_SHOWN)}, (_, page) => {
            const address = (width) => `sheet?${new URLSearchParams({proof, role, page, width})}`;
            return h(
              "a",
              {href: address(1800), target: "_blank", tabindex: page ? -1 : 0},
              h("img", {
                src: address(Math.round(320 * devicePixelRatio)),
                alt: t("{done} of {total}", {done: page + 1, total: pages}),
                loading: "lazy",
                width: size[0],
                height: size[1],
              }),
            );
          }),
        ),
      ),
    ),
  );
}

async function preview() {
  const mine = ++latest;
  memory.set("print", chosen());
  fields.players.options[0].text = offered.usual_players[fields.edition.value];
  fields.only_translated.parentNode.hidden = !fields.lang.value;
  $("#picked").hidden = !cards.length;
  $("#picked span").textContent = t("Chosen cards: {number}", {number: cards.length});
  fields.reverse_backs.parentNode.hidden = chosen().sides !== "twice";
  $("#sheets").classList.add("stale");
  try {
    const made = await job("preview", {options: options()}, $("#drawing"));
    if (mine !== latest) return;
    showSheets(made);
    $("#sheets").classList.remove("stale");
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    if (mine === latest) $("#count").textContent = "…";
  }
}

function advice(sides, files) {
  const paper = fields.paper.selectedOptions[0].text,
    hasBoards = files.some(({role}) => ["boards", "box"].includes(role));
  return [
    t("{paper} paper, at actual size (100%). Do not fit to the page.", {paper}),
    sides === "both" ? t("Both sides, flipped on the long edge.") : t("One side only."),
    sides === "twice" &&
      t(
        "Print the fronts. Put the pile back in, top edge first again, so that the backs print on the blank side. Try one sheet first.",
      ),
    sides === "both" && hasBoards && t("Print boards and boxes on one side."),
  ].filter(Boolean);
}

$("#make").onclick = async () => {
  // The build takes over from a preview that is under way.
  const {files, folder} = await job("build", {options: options()}).finally(
    () => ($("#sheets.stale") || chosen().changed) && preview(),
  );
  if (!files.length) return toast(t("Nothing has changed."));
  $("#files").replaceChildren(
    ...files.map(({role, name, sheets}) =>
      h(
        "li",
        {},
        h(
          "span",
          {},
          h("strong", {}, FILES[role] || role),
          h("small", {}, sheets ? sheetCount(sheets) : ""),
        ),
        h(
          "span.tools",
          {},
          h(
            "a.button.primary",
            {href: `output/${encodeURIComponent(name)}`, target: "_blank"},
            t("Open"),
          ),
          h(
            "a.button.quiet",
            {href: `output/${encodeURIComponent(name)}`, download: name},
            t("Download"),
          ),
        ),
      ),
    ),
  );
  $("#advice").replaceChildren(...advice(chosen().sides, files).map((line) => h("li", {}, line)));
  $("#saved-in").textContent = t("The files are in {folder}.", {folder});
  return $("#ready").showModal();
};

for (const button of document.querySelectorAll("[data-export]")) {
  button.onclick = async () => {
    const {folder} = await job("export", {kind: button.dataset.export, options: options()});
    toast(t("The files are in {folder}.", {folder}), false, true);
  };
}

$("#calibration").addEventListener("input", () => {
  const edges = [..."DEFG"].map((name) => $(`#calibration [name=${name}]`));
  for (const edge of edges) edge.required = edges.some(({value}) => value);
});
$("#calibrate").onclick = async () => {
  $("#test-sheet").href = `calibration.pdf?paper=${fields.paper.value}`;
  const read = await confirmed($("#calibration"));
  if (!read) return;
  const edges = [read.D, read.E, read.F, read.G],
    reach = edges.every(Boolean) ? edges.map(Number) : null;
  const {printer} = await ask("calibrate", {
    printer: read.printer,
    readings: [read.A, read.B, read.C].map(Number),
    reach,
  });
  memory.set("print", {...chosen(), printer});
  toast(t("Saved"));
  await load();
};

// Another screen may have chosen some cards, or a language.
let sent = memory.get("to-print") || {};
memory.set("to-print", null);
cards = sent.cards || [];

async function load() {
  without = [];
  offered = await ask("print_choices");
  const was = memory.get("print") || {
    sides: "both",
    paper: offered.paper,
    lang: memory.get("language") || (offered.bundled && document.documentElement.lang),
  };
  Object.assign(was, sent);
  sent = {};
  const same = (names) => names.map((name) => [name, capital(String(name))]);
  const choices = {
    edition: [["", t("The whole game")], ...same(offered.editions)],
    lang: offered.languages.map((code, at) => [at ? code : "", languageName(code)]),
    players: [["", "…"], ...same(offered.players)],
    paper: same(offered.papers),
    only: [["", t("All")], ...offered.sets],
    printer: [["", "–"], ...offered.printers.map((name) => [name, name])],
  };
  for (const [name, listed] of Object.entries(choices)) {
    offer(fields[name], listed, was[name] || "").closest("label").hidden =
      listed.length < (name === "only" ? 3 : 2);
  }
  for (const field of form.querySelectorAll("[type=checkbox]")) field.checked = field.name in was;
  fields.own.parentNode.hidden = !offered.mixed;
  fields.own.checked &&= offered.mixed;
  fields.sides.value = was.sides;
  fields.ink.value = was.ink || "full";
  if (was.changed || was.only) $("#more").open = true;
  preview();
}

$("#untranslated a").onclick = () => memory.set("language", fields.lang.value);
$("#others").onclick = () => {
  without = [...new Set([...without, ...faulty])];
  preview();
};
$("#picked button").onclick = () => {
  cards = [];
  preview();
};
form.addEventListener("change", preview);
follow(load);
