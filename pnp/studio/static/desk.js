// What every screen of an open deck does: follow the files, save changes, undo and redo.

import {$, h, t, toast} from "./page.js";
import {Refused, ask, inTurn} from "./server.js";

const WATCH_MS = 300;
const TYPING_MS = 350;

const unsaved = new Set();
let stamp = null,
  redraw = async () => {};

async function look(always = false) {
  const pulse = await ask("pulse");
  $("#undo").disabled = !pulse.undo;
  $("#redo").disabled = !pulse.redo;
  title.show(pulse.title);
  warn(pulse.broken);
  if (!always && pulse.stamp === stamp) return;
  stamp = pulse.stamp;
  if (!pulse.broken.length) await redraw();
}

function warn(lines) {
  const banner = $("#broken");
  banner.hidden = !lines.length;
  if (banner.textContent === lines.join("")) return;
  banner.replaceChildren(...lines.map((line) => h("p", {dir: "auto"}, line)));
}

export const refresh = () => inTurn(() => look(true));

/** Calls `draw` now, and again whenever the deck's files change. */
export async function follow(draw) {
  redraw = draw;
  for (let first = true; ; first = false) {
    try {
      if (first || !document.hidden) await inTurn(look);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      warn(error.lines);
    }
    $("#main").inert = false;
    await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
  }
}

/** Makes a change, and redraws. `values` may be a function, to be read when its turn comes. */
export function change(verb, values, then = () => {}, always = () => {}) {
  for (const field of unsaved) field.flush();
  return inTurn(async () => {
    try {
      const answer = await ask(verb, typeof values === "function" ? values() : values);
      then(answer);
      $("#saved").textContent = t("Saved");
      return answer;
    } finally {
      always();
      await look(true);
    }
  });
}

function whichVersion(theirs, mine) {
  const dialog = $("#conflict");
  $("[value=theirs] bdi", dialog).textContent = theirs;
  $("[value=mine] bdi", dialog).textContent = mine;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), {once: true});
  });
}

/**
 * Makes a field save itself as it is typed in. `save(value, was)` asks the server, which refuses
 * unless the file still says `was`. `field.show(value)` brings it what the file says.
 */
export function saving(field, save, typed = () => {}, rest = TYPING_MS) {
  let was = "",
    timer = null,
    underWay = 0;
  field.show = (value) => {
    if (unsaved.has(field)) return;
    was = value;
    if (field.value.trim() !== value || document.activeElement !== field) field.value = value;
  };
  field.flush = async () => {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    underWay += 1;
    const value = field.value.trim();
    const attempt = async () => {
      await save(value, was);
      was = value;
    };
    let lost = false;
    try {
      // A page that is closing has no time to wait its turn.
      await (document.hidden ? attempt() : inTurn(attempt));
    } catch (error) {
      lost = error.theirs == null;
      // A field that has gone from the page cannot hold on to what was typed.
      if (lost && !field.isConnected) error.lines?.push(value);
      if (lost) throw error;
      was = error.theirs;
      await refresh();
      if ((await whichVersion(was, value)) === "mine") await inTurn(attempt);
    } finally {
      underWay -= 1;
      // What could not be saved stays in its field, and is tried again when the field is left.
      if (lost && field.isConnected) timer ??= 0;
      if (timer === null && !underWay) unsaved.delete(field);
    }
    if (!unsaved.size) $("#saved").textContent = t("Saved");
    await refresh();
  };
  const edited = (event) => {
    unsaved.add(field);
    $("#saved").textContent = "";
    clearTimeout(timer);
    // An input method's half-made word is shown, and saved once it is chosen.
    timer = event.isComposing ? 0 : setTimeout(field.flush, rest);
    typed(field.value);
  };
  field.addEventListener("input", edited);
  field.addEventListener("compositionend", edited);
  field.addEventListener("blur", field.flush);
  return field;
}

const title = saving($("#deck-title"), (text, was) => ask("retitle", {text, was}));

export const toastDeleted = () => toast(t("Deleted. Undo brings it back."));
export const isUnsaved = (field) => unsaved.has(field);

function flushAll() {
  return Promise.all([...unsaved].map((field) => field.flush()));
}

for (const verb of ["undo", "redo"]) $(`#${verb}`).onclick = () => change(verb);

addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || !["z", "y"].includes(key)) return;
  // A field that is not the deck's, such as the search, keeps the browser's own undo.
  if (
    event.target.matches("textarea, input:not([type=range], [type=checkbox])") &&
    !event.target.flush
  )
    return;
  event.preventDefault();
  change(key === "y" || event.shiftKey ? "redo" : "undo");
});

document.addEventListener("visibilitychange", flushAll);
addEventListener("beforeunload", (event) => {
  if (![...unsaved].some((field) => field.isConnected)) return;
  flushAll();
  event.preventDefault();
});
$("#bar").addEventListener("click", async (event) => {
  const link = event.target.closest("a");
  if (!link || !unsaved.size) return;
  event.preventDefault();
  await flushAll();
  await inTurn(() => {});
  setTimeout(() => {
    location.href = link.href;
  });
});
