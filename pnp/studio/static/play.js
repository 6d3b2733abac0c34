// The Play screen: starts and stops the table.

import {follow} from "./desk.js";
import {$, h, t} from "./page.js";
import {ask, cardAddress, withProgress} from "./server.js";

function show({game, cards, table}) {
  $(".fan").replaceChildren(...cards.map((card) => h("img.face", {alt: "", src: cardAddress({...card, width: 300})})));
  $("#no-game").hidden = game;
  $("#closed").hidden = Boolean(table);
  $("#open").hidden = !table;
  if (!table) return;
  $("#reach").textContent = table.on_network ? t("The table is open on your Wi-Fi.") : t("The table is open on this computer alone.");
  $("#host").href = table.host_link;
  $(".qr").src = "invitation.svg";
  $(".address").textContent = table.players_link;
}

$("#start").onclick = async () => {
  show(await withProgress(() => ask("start_table")));
  $("#host").focus();
};
$("#stop").onclick = async () => {
  show(await ask("stop_table"));
  $("#start").focus();
};
follow(async () => show(await ask("table")));
