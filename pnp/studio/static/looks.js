// Choosing a ready-made look, by how one's own card comes out in each.

import {change} from "./desk.js";
import {$, h, t, toast} from "./page.js";
import {lookName} from "./words.js";

export function chooseLook(set, looks, current, card) {
  const dialog = $("#looking");
  $("ul", dialog).replaceChildren(
    ...looks.map((look) =>
      h(
        "li",
        {},
        h(
          "button",
          {
            type: "button",
            "aria-pressed": String(look === current),
            autofocus: look === current,
            onclick: () => {
              dialog.close();
              if (look !== current)
                change("restyle", {set, look}, ({had_own}) => {
                  if (had_own)
                    toast(
                      t(
                        "Your changes to the last look are kept. Choose it again to get them back.",
                      ),
                    );
                });
            },
          },
          h("span", {}, h("img.face", {alt: "", src: `look/${look}?${new URLSearchParams(card)}`})),
          lookName(look),
        ),
      ),
    ),
  );
  dialog.showModal();
}
