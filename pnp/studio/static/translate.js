// The Translate screen: each original beside its translation, and the real card.

import {enter} from "./cells.js";
import {change, follow, refresh, saving} from "./desk.js";
import {
  $,
  confirmed,
  h,
  languageName,
  memory,
  offer,
  showProblems,
  switched,
  t,
  takeChosen,
  toast,
} from "./page.js";
import {ask, proofIn, upload, withProgress} from "./server.js";

const BATCH = 40,
  CHECK_REST_MS = 150,
  OTHER = "*",
  SKIP = "[skip]";
const SUGGESTED =
  `ar bg ca cs da de el en es et fa fi fr he hi hr hu id it ja ko lt lv nb nl pl pt pt-BR
  ro ru sk sl sr sv sw th tr uk ur vi zh-Hans zh-Hant`.split(/\s+/);
const FILTERS = {
  all: () => true,
  missing: ({state}) => state === "missing",
  stale: ({state}) => state === "stale",
  long: ({id}) => id in overflows,
};

const list = $("#passages"),
  lines = new Map(),
  proof = proofIn($("#proof"));
let work = null,
  filter = "all",
  chosen = null,
  overflows = {},
  checking = 0,
  waiting = [];

function drawProof() {
  const line = lines.get(chosen),
    passage = line?.passage;
  $("#inspector").hidden = !line;
  if (!line) return;
  $(".proof").hidden = $("#skip").hidden = !passage.card;
  const fault = passage.fault || overflows[passage.id];
  showProblems($("#card-problems"), fault ? [{severity: "error", message: fault}] : []);
  const typed = line.field.value.trim(),
    dropped = typed.toLowerCase() === SKIP;
  $("#skip").setAttribute("aria-pressed", dropped);
  if (!passage.card) return;
  const cells = {[passage.column]: (!dropped && typed) || passage.source};
  proof({
    id: passage.card,
    v: work.stamp,
    lang: work.language,
    face: passage.face,
    cells,
    width: Math.round(360 * Math.max(devicePixelRatio, 1.5)),
  });
}

function makeLine({id}) {
  const {language, direction} = work;
  const source = h("p.source", {dir: "auto", id: `source-${lines.size}`}),
    note = h("small", {dir: "auto"});
  const state = h("span"),
    earlier = h("small", {dir: "auto"});
  const field = saving(
    h("textarea", {rows: 2, lang: language, dir: direction, "aria-labelledby": source.id}),
    (text, was) => ask("translate", {language, id, text, was}),
    drawProof,
  );
  const confirm = h(
    "button.quiet",
    {
      onclick: () =>
        change("translate", {language, id, text: field.value, was: line.passage.translation}),
    },
    t("Still right"),
  );
  const line = h(
    "li.panel",
    {onfocusin: () => choose(id)},
    h("div", {}, source, earlier, note),
    h("div", {}, field, h("div.tools", {}, state, confirm)),
  );
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || !line.passage.card) return;
    event.preventDefault();
    if (!line.nextSibling) showMore();
    line.nextSibling?.field.focus();
  });
  line.field = field;
  line.update = (passage) => {
    line.passage = passage;
    source.textContent = passage.source;
    source.lang = passage.language;
    note.textContent = passage.note;
    earlier.textContent = passage.earlier
      ? t("It used to say: {text}", {text: passage.earlier})
      : "";
    field.show(passage.translation);
    field.setAttribute("aria-invalid", Boolean(passage.fault || overflows[id]));
    state.textContent =
      id in overflows ? t("Too long") : passage.state === "stale" ? t("Out of date") : "";
    state.className = `tag ${id in overflows ? "red" : "gold"}`;
    state.hidden = !state.textContent;
    confirm.hidden = passage.state !== "stale";
  };
  return line;
}

function choose(id) {
  lines.get(chosen)?.classList.remove("chosen");
  lines.get((chosen = id))?.classList.add("chosen");
  drawProof();
}

function showMore() {
  for (const passage of waiting.splice(0, BATCH)) {
    const line = makeLine(passage);
    line.update(passage);
    lines.set(passage.id, list.appendChild(line));
  }
}

/** Lines stay where they are while someone works: only a new filter or search sorts them again. */
function sift() {
  const words = $("#search").value.trim().toLowerCase();
  waiting = work.passages.filter(
    (each) =>
      FILTERS[filter](each) && `${each.source} ${each.translation}`.toLowerCase().includes(words),
  );
  lines.clear();
  list.replaceChildren();
  list.scrollTop = 0;
  showMore();
  $("#none").hidden = lines.size > 0 || !work.language;
  choose(lines.has(chosen) ? chosen : lines.keys().next().value);
}

function draw() {
  const byId = new Map(work.passages.map((passage) => [passage.id, passage]));
  for (const [id, line] of lines) if (byId.has(id)) line.update(byId.get(id));
  waiting = waiting.map(({id}) => byId.get(id)).filter(Boolean);
  for (const button of $("#filters").children)
    $("small", button).textContent = work.passages.filter(FILTERS[button.value]).length;
  const done = work.passages.filter(({state}) => state === "done").length,
    total = work.passages.filter(({state}) => state !== "optional").length;
  $("#folder").textContent = t("The files are in {folder}.", {folder: work.folder});
  $("#download").href = `words?language=${work.language}`;
  $("#download").download = `${$("#deck-title").value}-${work.language}.xlsx`;
  $("#exchange").hidden = $("#progress").hidden = $("#filtering").hidden = !work.language;
  $("#progress progress").value = done / (total || 1);
  $("#progress span").textContent = t("{done} of {total}", {done, total});
  showProblems($("#deck-problems"), work.problems, true);
  drawProof();
}

async function check() {
  for (const mine = ++checking; work.language;) {
    await new Promise((resolve) => setTimeout(resolve, CHECK_REST_MS));
    if (mine !== checking) return;
    const found = await ask("overflows", {language: work.language});
    if (mine !== checking) return;
    const grown = Object.keys(found.overflows).some((id) => !(id in overflows));
    overflows = found.overflows;
    draw();
    if (grown && filter === "long" && !list.contains(document.activeElement)) sift();
    if (found.finished) return;
  }
}

async function load() {
  const ids = (each) => `${each?.language} ${each?.passages.map(({id}) => id)}`,
    before = work;
  work = await ask("passages", {language: memory.get("language") || ""});
  const others = SUGGESTED.filter(
    (code) => ![work.own, work.language, ...work.begun].includes(code),
  );
  const named = (codes) =>
    codes.map((code) => [code, languageName(code)]).sort((a, b) => a[1].localeCompare(b[1]));
  const begun = named([...new Set([...work.begun, work.language])].filter(Boolean));
  offer(
    $("#language"),
    [
      ["", "…"],
      ...begun.map(([code, name]) => [code, work.begun.includes(code) ? `✓ ${name}` : name]),
      ...named(others),
      [OTHER, t("Another language")],
    ],
    work.language,
  );
  $("#offered").hidden = Boolean(work.language);
  $("#language").parentNode.hidden = !work.language;
  $("#offered").replaceChildren(
    h("h2", {}, t("Translate into")),
    ...[...$("#language").options]
      .slice(1)
      .map(({value, text}) => h("button.chip", {onclick: () => chooseLanguage(value)}, text)),
  );
  if (before?.language !== work.language) overflows = {};
  if (ids(before) !== ids(work)) sift();
  draw();
  check();
}

async function chooseLanguage(value) {
  const code = value === OTHER ? (await confirmed($("#other")))?.code : value;
  $("#language").value = work.language;
  if (code == null) return;
  memory.set("language", (await ask("passages", {language: code})).language);
  await refresh();
}

$("#language").onchange = ({target}) => chooseLanguage(target.value);
$("#print").onclick = () => {
  const cardsOf = (passages) => new Set(passages.map(({card}) => card).filter(Boolean));
  const unfinished = cardsOf(work.passages.filter(({state}) => state === "missing"));
  const cards = [...cardsOf(work.passages)].filter((card) => !unfinished.has(card));
  memory.set("to-print", {lang: work.language, cards: unfinished.size ? cards : []});
};
switched($("#filters"), (value) => {
  filter = value;
  sift();
});
$("#search").oninput = sift;
takeChosen($("#import"), async ([file]) => {
  const {taken, lines: warnings} = await withProgress(() =>
    upload("take_words", file, {language: work.language}),
  );
  toast(
    [t("Translations imported: {number}", {number: taken}), ...warnings],
    false,
    warnings.length > 0,
  );
  await refresh();
});
$("#skip").onclick = ({target}) =>
  enter(lines.get(chosen).field, target.getAttribute("aria-pressed") === "true" ? "" : SKIP);
list.addEventListener(
  "scroll",
  () => {
    if (list.scrollTop + 2 * list.clientHeight > list.scrollHeight) showMore();
  },
  {passive: true},
);

follow(load);
