// The Play screen: starts and stops the table.

import {follow} from "./desk.js";
import {$, h, t} from "./page.js";
import {ask, cardAddress, withProgress} from "./server.js";

function show({game, cards, table, on_network}) {
  $(".fan").replaceChildren(
    ...cards.map((card) => h("img.face", {alt: "", src: cardAddress({...card, width: 300})})),
  );
  $("#no-game").hidden = game;
  $("#closed").hidden = Boolean(table);
  $("#open").hidden = !table;
  $("#warning").hidden = $(".invitation").hidden = !on_network;
  if (!table) return;
  $("#reach").textContent = on_network
    ? t("Phones on your Wi-Fi can join now.")
    : t("Only this computer can join.");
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
