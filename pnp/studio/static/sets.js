// Choosing and adding a set of cards.

import {change, toastDeleted} from "./desk.js";
import {$, capital, confirmed, h, memory} from "./page.js";

export function showSets(group, sets, chosen, choose) {
  const listed = JSON.stringify([sets, chosen]);
  if (group.listed === listed) return;
  group.listed = listed;
  const focused = group.contains(document.activeElement);
  group.replaceChildren(
    ...sets.map(({name, title, cards}) =>
      h(
        "button",
        {
          value: name,
          "aria-pressed": String(name === chosen),
          onclick: () => {
            memory.set("set", name);
            choose();
          },
        },
        h("bdi", {}, capital(title)),
        h("small", {}, cards),
      ),
    ),
  );
  if (focused) $("[aria-pressed=true]", group)?.focus();
}

export async function addSet(photos) {
  const dialog = $("#set-naming");
  $("form", dialog).reset();
  const answer = await confirmed(dialog);
  if (answer)
    await change("add_set", {name: answer.name, photos}, ({name}) => memory.set("set", name));
}

export const deleteSet = (set) => change("delete_set", {set}, toastDeleted);
