// The Start screen: print a game, begin a deck, or go back to one.

import {$, confirmed, h, t, takeChosen, takeDrops, toast} from "./page.js";
import {ask, cardAddress, upload, uploadAll, withProgress} from "./server.js";
import {lookName} from "./words.js";

const start = await ask("shelf", {language: document.documentElement.lang});
const among =
  (suffixes) =>
  ({name}) =>
    suffixes.some((suffix) => name.toLowerCase().endsWith(suffix));
const go = (deck, screen) => {
  location.href = `${deck}/${screen}`;
};
const face = (address) =>
  h("img.face", {src: address, alt: "", onerror: ({target}) => target.remove()});

async function named(suggestion) {
  const field = $("#naming input");
  field.value = suggestion;
  $("#where").textContent = t("Your deck will be a folder in {folder}.", {folder: start.folder});
  const answer = confirmed($("#naming"));
  field.select();
  return (await answer)?.name;
}

async function begin(suggestion, values, screen) {
  const title = await named(suggestion);
  if (title) go((await ask("begin", {title, ...values})).deck, screen);
}

const edition = (game) =>
  begin(
    t("Our {game}", {game: game.title}).replace(/[\u2068\u2069]/g, ""),
    {game: game.name},
    "photos",
  );

async function beginWith(files, suggestion) {
  const table = files.find(among(start.tables)),
    pictures = files.filter(among(start.pictures));
  if (!table && !pictures.length) return toast(t("Choose a spreadsheet or pictures."), true);
  const title = await named(suggestion || table?.name.replace(/\.[^.]*$/, "") || t("My cards"));
  if (!title) return;
  const {deck, set = "cards"} = await withProgress(() =>
    table ? upload("begin_with_table", table, {title}) : ask("begin", {title, photos: true}),
  );
  const added = await uploadAll(table ? "add_picture" : "add_photo", pictures, {set}, deck);
  const screen = table ? "cards?look" : "photos";
  // Leaving at once would hide what was said of the files that were refused.
  if (added.length < pictures.length)
    $("#notices button").addEventListener("click", () => go(deck, screen));
  else go(deck, screen);
}

$("#games").append(
  ...start.games.map((game) =>
    h(
      "li.panel",
      {},
      h(
        "div.fan",
        {},
        game.cards.map((card) => face(cardAddress({...card, width: 260}, game.deck))),
      ),
      h(
        "div.list",
        {},
        h(
          "div",
          {},
          h("h3", {}, game.title),
          h("p", {}, game.about[0]),
          h("small", {}, game.about.slice(1).join(" · ")),
        ),
        h(
          "div.pair",
          {},
          h("a.button.primary", {href: `${game.deck}/print`}, t("Print")),
          h("a.button", {href: `${game.deck}/translate`}, t("Translate")),
        ),
        h("button", {onclick: () => edition(game)}, t("Make your own edition")),
      ),
    ),
  ),
);

$("#looks").append(
  ...start.looks.map((look) =>
    h(
      "li",
      {},
      h(
        "button",
        {onclick: () => begin(t("My cards"), {look}, "cards")},
        h("span", {}, face(`look/${look}`)),
        lookName(look),
      ),
    ),
  ),
);

$("#recent").hidden = !start.recent.length;
$("#recent ul").append(
  ...start.recent.map(({deck, title, place}) =>
    h(
      "li",
      {},
      h(
        "button",
        {onclick: () => go(deck, "cards")},
        face(cardAddress({width: 120}, deck)),
        h("span", {}, h("bdi", {}, title), h("small", {dir: "ltr"}, place)),
      ),
    ),
  ),
);

const beginWithRows = (rows) =>
  beginWith([new File([rows], rows.includes("\t") ? "cards.tsv" : "cards.txt")], t("My cards"));

takeDrops(document.body, beginWith);
takeChosen($("#files"), beginWith);
$("#paste").onclick = async () => {
  const pasted = await confirmed($("#pasting"));
  if (pasted) await beginWithRows(pasted.rows);
};
document.addEventListener("paste", ({clipboardData}) => {
  if ($("dialog[open]")) return;
  const rows = clipboardData.getData("text/plain");
  if (rows.trim()) beginWithRows(rows);
  else if (clipboardData.files.length) beginWith([...clipboardData.files]);
});

$("#main").inert = false;
const wanted = start.games.find(
  ({name}) => name === new URLSearchParams(location.search).get("edition"),
);
if (wanted) {
  history.replaceState(null, "", location.pathname);
  edition(wanted);
}
