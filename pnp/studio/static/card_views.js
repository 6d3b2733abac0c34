// The two views of a set's cards: a grid of the real cards, and a table of their cells.

import {cellField} from "./cells.js";
import {$, h, t} from "./page.js";
import {Scroller} from "./scroller.js";
import {cardAddress} from "./server.js";
import {columnName} from "./words.js";

const TILE_AREA = 150 * 210,
  TILE_GAP = 22,
  LINE_HEIGHT = 38;
const NARROW = 6,
  WIDE = 26;

export const nameOf = (row) => row.label || t("Row {number}", {number: row.place});
export const worst = (problems) =>
  problems.some(({severity}) => severity === "error") ? "red" : "gold";

export function markFaulty(field, problems, column) {
  const own = problems.filter((problem) => problem.column === column);
  field.setAttribute("aria-invalid", own.length > 0);
  field.title = own.map(({message}) => message).join("\n");
}

/** `view` gives the set, the chosen row's key and each row's problems, and hears what is done. */
export function cardGrid(box, view) {
  const size = () => {
    const [across, down] = view.set?.size || [63, 88],
      scale = Math.sqrt(TILE_AREA / across / down);
    return [Math.round(across * scale), Math.round(down * scale)];
  };
  const grid = new Scroller(
    box,
    () => {
      const [width, height] = size();
      box.style.cssText = `--card-width:${width}px;--card-height:${height}px`;
      return {width: width + TILE_GAP, height: height + TILE_GAP};
    },
    ({key}) => {
      const picture = h("img.face", {alt: "", draggable: "false"}),
        blank = h("span.face.blank", {dir: "auto"});
      const copies = h("span.tag.dark.copies"),
        fault = h("span", {}, "!");
      const tile = h(
        "div.tile",
        {role: "option", onclick: (event) => view.choose(key, event), ondblclick: view.edit},
        h("span", {}, picture, blank, copies, fault),
      );
      tile.update = (row) => {
        const width = Math.ceil(size()[0] * Math.max(devicePixelRatio, 1.5)),
          problems = view.problemsOf(row);
        const address = row.version && cardAddress({id: row.id, v: row.version, width});
        if (address && picture.getAttribute("src") !== address) picture.src = address;
        picture.hidden = !address;
        picture.className = `face ${view.set.shape}`;
        blank.hidden = Boolean(address);
        blank.textContent = nameOf(row);
        copies.textContent = `× ${row.copies}`;
        copies.hidden = row.copies === 1;
        fault.className = `tag fault ${worst(problems)}`;
        fault.hidden = !problems.length;
        picture.alt = nameOf(row);
        tile.setAttribute("aria-selected", key === view.chosen || view.others.has(key));
        tile.tabIndex = key === view.chosen ? 0 : -1;
      };
      return tile;
    },
  );
  box.addEventListener("keydown", (event) => {
    const ahead = document.dir === "rtl" ? -1 : 1,
      all = grid.items.length;
    const step = {
      ArrowRight: ahead,
      ArrowLeft: -ahead,
      ArrowDown: grid.across,
      ArrowUp: -grid.across,
      Home: -all,
      End: all,
    }[event.key];
    if (event.key === "Enter") view.edit();
    else if (event.key === "Delete") view.remove();
    else if (step && all) {
      const at = grid.items.findIndex(({key}) => key === view.chosen);
      const {key} = grid.items[Math.min(Math.max(at + step, 0), all - 1)];
      view.choose(key, event);
      grid.reveal(key).focus();
    } else return;
    event.preventDefault();
  });
  return grid;
}

export function cardTable(box, view) {
  const headings = box.appendChild(h("div.line.headings", {role: "row"}));
  const table = new Scroller(
    box,
    () => ({height: LINE_HEIGHT}),
    ({key}) => {
      let current;
      const number = h("div", {role: "rowheader"});
      const fields = view.set.columns.map((column) =>
        cellField(
          h("textarea", {rows: 1, dir: "auto", "aria-label": columnName(column)}),
          view.set.name,
          () => current,
          column.name,
          (text) => view.typed(column.name, text),
        ),
      );
      const line = h(
        "div.line",
        {role: "row", onfocusin: () => view.choose(key)},
        number,
        fields.map((field) => h("div", {role: "cell"}, field)),
      );
      line.fields = fields;
      line.update = (row) => {
        const problems = view.problemsOf((current = row));
        number.textContent = row.place;
        line.classList.toggle("chosen", key === view.chosen);
        line.classList.toggle("faulty", problems.length > 0);
        view.set.columns.forEach(({name}, at) => {
          fields[at].readOnly = !view.set.editable || row.fixed || view.set.columns[at].fixed;
          fields[at].show(row.cells[name] || "");
          markFaulty(fields[at], problems, name);
        });
      };
      return line;
    },
  );
  table.head = () => {
    const sample = view.set.rows.slice(0, 50);
    const widths = view.set.columns.map((column) => {
      const longest = Math.max(
        columnName(column).length,
        ...sample.map(({cells}) => (cells[column.name] || "").length),
      );
      return column.role === "id" ? NARROW : Math.min(Math.max(longest * 0.5 + 1.5, NARROW), WIDE);
    });
    box.style.setProperty(
      "--columns",
      `3.2rem ${widths.map((width) => `minmax(0, ${width}fr)`).join(" ")}`,
    );
    box.style.setProperty("--table-width", `${widths.reduce((sum, width) => sum + width, 3.2)}rem`);
    headings.replaceChildren(
      ...["#", ...view.set.columns.map(columnName)].map((name) =>
        h("div", {role: "columnheader"}, name),
      ),
    );
  };
  const placeOf = (field) => field.closest(".line").fields.indexOf(field);
  box.addEventListener("keydown", (event) => {
    const step = {ArrowDown: 1, ArrowUp: -1, Enter: 1}[event.key];
    if (!step || event.isComposing || event.shiftKey || !event.target.flush) return;
    if (event.key !== "Enter" && event.target.value.includes("\n")) return;
    event.preventDefault();
    const column = placeOf(event.target);
    const row = table.items[table.items.findIndex(({key}) => key === view.chosen) + step];
    if (row) table.reveal(row.key).fields[column].focus();
  });
  box.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!event.target.flush || event.target.readOnly || !/[\t\n]/.test(text.trimEnd())) return;
    event.preventDefault();
    view.pasteOver(text, placeOf(event.target));
  });
  $(".rows", box).setAttribute("role", "rowgroup");
  return table;
}
