// Making elements and saying things. Whatever a deck holds goes into a page as text alone.

const catalog = JSON.parse(document.getElementById("catalog").textContent);

export const root = document.documentElement.dataset.root;
export const $ = (selector, within = document) => within.querySelector(selector);

export function t(english, values = {}) {
  // Each value is isolated, so that one in another script cannot reorder the sentence.
  const shown = (value) => (typeof value === "number" ? value : `\u2068${value}\u2069`);
  return (catalog[english] || english).replace(/\{(\w+)\}/g, (_, name) => shown(values[name]));
}

/** h("p.hint", {hidden: true, onclick}, "text", child) */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export function toast(lines, refused = false, lasting = refused) {
  const note = h(
    refused ? "div.toast.refused" : "div.toast",
    {},
    h(
      "div",
      {},
      [lines]
        .flat()
        .slice(0, 5)
        .map((line) => h("p", {dir: "auto"}, line)),
    ),
    h("button", {onclick: () => note.remove()}, t("OK")),
  );
  $("#notices").replaceChildren(note);
  if (!lasting) setTimeout(() => note.remove(), 6000);
}

/** Shows a dialog, and gives its form's fields unless it was cancelled. */
export function confirmed(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener(
      "close",
      () => {
        resolve(dialog.returnValue ? Object.fromEntries(new FormData($("form", dialog))) : null);
      },
      {once: true},
    ),
  );
}

/** A row of buttons of which one is pressed. */
export function switched(group, chosen) {
  const press = (value) => {
    for (const button of group.children)
      button.setAttribute("aria-pressed", button.value === value);
  };
  group.addEventListener("click", ({target}) => {
    const button = target.closest("button");
    if (!button) return;
    press(button.value);
    chosen(button.value);
  });
  return press;
}

/** Fills a select from [value, label] pairs, leaving it alone if it has them already. */
export function offer(select, choices, value = select.value) {
  const listed = JSON.stringify(choices);
  if (select.listed !== listed) {
    select.replaceChildren(...choices.map(([each, label]) => h("option", {value: each}, label)));
    select.listed = listed;
  }
  select.value = value;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
  return select;
}

export function showProblems(list, problems, placed = false) {
  const items = problems
    .slice(0, 20)
    .map(({severity, message, where, card}) =>
      card
        ? h(
            `li.${severity}.on-card`,
            {},
            h(
              "a",
              {href: `cards?${new URLSearchParams({set: card.set, card: card.id})}`},
              h("img.face", {
                alt: "",
                src: `card?${new URLSearchParams({id: card.id, v: card.v, width: 80})}`,
              }),
              h("bdi", {}, card.name),
            ),
            h("span", {lang: "en", dir: "ltr"}, capital(message)),
          )
        : h(
            `li.${severity}`,
            {lang: "en", dir: "ltr"},
            !placed ? capital(message) : where ? `${where}: ${message}` : message,
          ),
    );
  const text = items.map((item) => item.textContent).join("");
  if (text !== list.textContent) list.replaceChildren(...items);
  list.tabIndex = list.scrollHeight > list.clientHeight ? 0 : -1;
}

export function languageName(code, reader = document.documentElement.lang) {
  try {
    return capital(new Intl.DisplayNames([reader], {type: "language"}).of(code));
  } catch {
    return code;
  }
}

$("#languages").addEventListener("toggle", () => {
  for (const link of document.querySelectorAll("#languages a"))
    link.textContent = languageName(link.lang, link.lang);
});

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Calls `take` with the files that are dropped on `zone`, those inside folders too. */
export function takeDrops(zone, take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  zone.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", async (event) => {
    for (const each of document.querySelectorAll(".over")) each.classList.remove("over");
    if (!hasFiles(event) || event.defaultPrevented) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items].filter(({kind}) => kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry ? filesIn(entry) : [item.getAsFile()];
    });
    take((await Promise.all(found)).flat().filter(({name}) => !name.startsWith(".")));
  });
}

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const reader = entry.createReader(),
    files = [];
  for (;;) {
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return files;
    for (const each of batch) files.push(...(await filesIn(each)));
  }
}

export function takeChosen(input, take) {
  input.addEventListener("change", () => {
    const files = [...input.files];
    input.value = "";
    if (files.length) take(files);
  });
}

/** What this tab remembers about this deck from one screen to the next. */
export const memory = {
  key: (name) => `${location.pathname.replace(/[^/]*$/, "")}${name}`,
  get(name) {
    return JSON.parse(sessionStorage.getItem(this.key(name)));
  },
  set(name, value) {
    sessionStorage.setItem(this.key(name), JSON.stringify(value));
  },
};
