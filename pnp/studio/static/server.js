// Asking the studio's server, waiting for its long work, and showing its pictures.

import {$, t, toast} from "./page.js";

const JOB_POLL_MS = 120;
const KEEPALIVE_BYTES = 15000;

export class Refused extends Error {
  constructor(answer, status) {
    super(answer.lines.join("\n"));
    Object.assign(this, answer, {status});
  }
}

export class Cancelled extends Error {}

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refused) toast(event.reason.lines, true);
  if (event.reason instanceof Refused || event.reason instanceof Cancelled) event.preventDefault();
});

async function send(address, options) {
  let response;
  try {
    response = await fetch(address, options);
  } catch {
    throw new Refused(
      {lines: [t("The studio has stopped, so nothing can be saved. Start pnp studio again.")]},
      0,
    );
  }
  if (response.ok) return response;
  const isJson = response.headers.get("content-type") === "application/json";
  throw new Refused(
    isJson ? await response.json() : {lines: [await response.text()]},
    response.status,
  );
}

export async function ask(verb, values = {}, deck = ".") {
  const body = JSON.stringify(values);
  const options = {
    method: "POST",
    body,
    keepalive: document.hidden && body.length < KEEPALIVE_BYTES,
  };
  return (await send(`${deck}/do/${verb}`, options)).json();
}

export async function upload(verb, file, values = {}, deck = ".") {
  const query = new URLSearchParams({file: file.name, ...values});
  return (await send(`${deck}/do/${verb}?${query}`, {method: "PUT", body: file})).json();
}

let turn = Promise.resolve();

/** Changes and readings take turns, so that no reading is older than a change made here. */
export function inTurn(work) {
  const done = turn.then(work);
  turn = done.catch(() => {});
  return done;
}

/** Shows the progress bar until `work(report)` ends. `report` throws once it is cancelled. */
export async function withProgress(work, panel = $("#work")) {
  const bar = $("progress", panel),
    mine = (panel.owner = {cancelled: false});
  $("button", panel).onclick = () => {
    mine.cancelled = true;
  };
  bar.removeAttribute("value");
  panel.hidden = false;
  try {
    return await work((done, total) => {
      if (mine.cancelled) throw new Cancelled();
      if (total && panel.owner === mine) bar.value = done / total;
    });
  } finally {
    if (panel.owner === mine) panel.hidden = true;
  }
}

export function job(verb, values, panel) {
  return withProgress(async (report) => {
    const started = await ask(verb, values);
    for (let cancel = false; ;) {
      const state = await ask("job", {...started, cancel});
      if (state.cancelled) throw new Cancelled();
      if (state.finished) return state.result;
      try {
        report(state.done, state.total);
      } catch {
        cancel = true;
      }
      await new Promise((resolve) => setTimeout(resolve, JOB_POLL_MS));
    }
  }, panel);
}

/** Uploads one file after another. Gives the answers, and tells of the files that were refused. */
export function uploadAll(verb, files, values, deck) {
  const inOrder = [...files].sort((a, b) =>
    a.name.localeCompare(b.name, undefined, {numeric: true}),
  );
  return withProgress(async (report) => {
    const answers = [],
      refusals = [];
    for (const [done, file] of inOrder.entries()) {
      report(done, files.length);
      try {
        answers.push(await upload(verb, file, values, deck));
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        refusals.push(error.status === 413 ? `${file.name}: ${error.message}` : error.message);
      }
    }
    if (refusals.length) toast(refusals, true);
    return answers;
  });
}

export function cardAddress(values, deck = ".") {
  return `${deck}/card?${new URLSearchParams(values)}`;
}

/** Gives a function that draws a card into `image`, with words that may not be saved yet. */
export function proofIn(image) {
  let waiting = null,
    busy = false,
    last = "",
    id = null;
  return async (values) => {
    if (last === (last = JSON.stringify(values))) return;
    waiting = last;
    if (id !== (id = values.id)) image.classList.add("absent");
    if (busy) return;
    busy = true;
    // Only the newest is worth drawing, however fast someone types.
    while (waiting) {
      const body = waiting,
        earlier = image.src;
      waiting = null;
      try {
        image.src = URL.createObjectURL(await (await send("card", {method: "POST", body})).blob());
        image.classList.remove("absent");
        URL.revokeObjectURL(earlier);
      } catch {
        image.classList.add("absent");
      }
    }
    busy = false;
  };
}
