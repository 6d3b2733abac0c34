// Keeps a page up to date and sends its forms without leaving it. The server renders everything.
// It must run on a TV with Chromium 63, and on an iPhone with iOS 12.
"use strict";

const page = document.getElementById("page");
const notice = document.getElementById("notice");
const offline = document.getElementById("offline");
const DOUBLE_TAP_MS = 450;
const SILENCE_MS = 10000;
const PATIENCE_MS = 8000;
const NEWS_MS = 8000;
const HOP_MS = 220;
const DRAFT = "pnp-draft";
const READING = "the photo's reading";
// A browser allows six connections to a host, and forms and pictures need some of them.
const MOST_STREAMS = 3;

// ---- Changing the page in place, so that focus, open drawers and half-entered forms stay

const idOf = (node) => (node.getAttribute ? node.getAttribute("id") : null);

function copyAttributes(node, fresh) {
  const theirs = (name) => name === "open" || name === "checked" || name === "aria-busy";
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !theirs(name)) node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value && !theirs(name)) node.setAttribute(name, value);
  }
}

function morph(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  if (fresh.hasAttribute("data-fresh")) return node.replaceWith(fresh);
  if (node.hasAttribute("data-keep")) return;
  const chosen = node.tagName === "SELECT" && node.value;
  copyAttributes(node, fresh);
  morphChildren(node, fresh);
  if (chosen && [...node.options].some((option) => option.value === chosen)) node.value = chosen;
}

function morphChildren(node, fresh) {
  const spare = [...node.childNodes];
  const pairs = [...fresh.childNodes].map((child) => {
    const alike = (old) => old.nodeName === child.nodeName && idOf(old) === idOf(child);
    const at = spare.findIndex(alike);
    return [at < 0 ? null : spare.splice(at, 1)[0], child];
  });
  spare.forEach((old) => old.remove());
  // Moving an element would take its focus away, so text is what gives way.
  let cursor = node.firstChild;
  for (const [old, child] of pairs) {
    if (old instanceof Element) while (cursor instanceof Text) cursor = cursor.nextSibling;
    if (old && old === cursor) cursor = cursor.nextSibling;
    else node.insertBefore(old || child, cursor);
    if (old) morph(old, child);
  }
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");

const cues = () => [...page.querySelectorAll("[data-cue]")];
const cueOf = (node) => node.dataset.cue;

// What led to a prompt is above it, so the top of the page is the place to go.
function bringUp(cue) {
  if (cue.getBoundingClientRect().top < 0) scrollTo(0, 0);
}

// A piece follows its route once for each turn, when the table has had a moment to see why.
function walk(piece) {
  const still = !piece.animate || matchMedia("(prefers-reduced-motion: reduce)").matches;
  const { turn, route } = piece.dataset;
  if (still || piece.walked === turn + route) return;
  piece.walked = turn + route;
  const frames = route.split(";").map((transform) => ({ transform }));
  piece.animate(frames, { duration: HOP_MS * frames.length, delay: 800, fill: "backwards" });
}

function announce(...nodes) {
  notice.textContent = "";
  notice.append(...nodes);
}

function show(fresh, evenIfOlder) {
  const next = fresh.getElementById("page");
  if (!evenIfOlder && +next.dataset.pulse < +page.dataset.pulse) return;
  const [focused, heeded] = [document.activeElement, cues().map(cueOf)];
  morph(page, next);
  restoreDraft(() => false);
  page.querySelectorAll("[data-route]").forEach(walk);
  const cue = cues().find((each) => cueOf(each) && !heeded.includes(cueOf(each)));
  if (cue && !(focused.isConnected && focused.matches("input:not([type]), select"))) bringUp(cue);
  // Or the keyboard and the screen reader would be left on something that is gone.
  if (!focused.isConnected) document.getElementById("main").focus({ preventScroll: true });
}

function complain(text) {
  const toast = Object.assign(document.createElement("p"), { textContent: text });
  toast.className = "toast refused";
  announce(toast);
}

// ---- Forms

function request(options, milliseconds) {
  const controller = window.AbortController ? new AbortController() : { abort() {} };
  // Before Chromium 68, a request carries no cookies unless it says so.
  const all = Object.assign({ credentials: "same-origin", signal: controller.signal }, options);
  return new Promise((resolve, reject) => {
    fetch(location.href, all)
      .then(async (response) => resolve([response, await response.text()]))
      .catch(reject);
    setTimeout(() => {
      controller.abort();
      reject(new Error("no answer"));
    }, milliseconds);
  });
}

async function post(body) {
  const limit = body instanceof FormData ? 10 * PATIENCE_MS : PATIENCE_MS;
  // A form carries its request id, so sending it again can never count it twice.
  for (let attempt = 0; ; attempt++) {
    try {
      const answer = await request({ method: "POST", body }, limit);
      offline.hidden = true;
      return answer;
    } catch (error) {
      offline.hidden = false;
      if (attempt === 20) throw error;
      await new Promise((resume) => setTimeout(resume, 750));
    }
  }
}

async function send(form, body) {
  const [response, html] = await post(body);
  if (response.redirected) return location.assign(response.url);
  const fresh = parse(html);
  if (!fresh.getElementById("page")) return complain(fresh.body.textContent.slice(0, 300));
  announce(...fresh.getElementById("notice").childNodes);
  // Good news covers the top bar, and needs no answer.
  const news = notice.querySelector(".toast:not(.refused)");
  if (news) setTimeout(() => news.remove(), NEWS_MS);
  const filled = fresh.querySelector("[data-fresh]");
  // What a photo showed comes only once, so it is shown even if the stream has run ahead of it.
  if (response.ok || page.dataset.live || response.status === 409) show(fresh, filled);
  if (response.ok || body instanceof FormData) form.reset();
  if (response.ok && form.hasAttribute("data-draft")) keepDraft(null);
  if (filled) {
    restoreDraft((name) => !filled.querySelector(`[name="${name}"]:checked`));
    filled.querySelectorAll("[type=radio]:checked, [type=checkbox]").forEach(addToDraft);
    addToDraft({ form: filled, name: READING, value: filled.querySelector("[data-keep]").innerHTML });
    filled.scrollIntoView();
    filled.querySelector(".read").focus({ preventScroll: true });
  } else if (response.ok && !form.isConnected) {
    scrollTo(0, 0);
  }
}

let sending = Promise.resolve();
let lastTap = null;
let lastSubmit = null;
let lastButton = null;

function isConfirmed(form) {
  const about = [...form.querySelectorAll("option:checked")].map((option) => option.text);
  return !form.dataset.confirm || confirm([...about, form.dataset.confirm].join("\n"));
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (!isConfirmed(form)) return form.reset();
  const fields = new FormData(form);
  // Before iOS 15.4 the event does not say which button it was. A key clicks one too.
  const button = lastButton;
  if (button && button.form === form && button.name) fields.append(button.name, button.value);
  const body = fields.has("photo") ? fields : new URLSearchParams([...fields]);
  lastSubmit = lastTap;
  form.setAttribute("aria-busy", "true");
  sending = sending
    .then(() => send(form, body))
    .catch(() => complain(offline.dataset.unsent))
    .finally(() => form.removeAttribute("aria-busy"));
});

// The second tap of a double tap lands on a page that has already moved on: ignore it.
document.addEventListener(
  "click",
  (event) => {
    const [x, y, at] = [event.clientX, event.clientY, event.timeStamp];
    const again = lastSubmit && at - lastSubmit.at < DOUBLE_TAP_MS;
    if (again && event.detail && Math.hypot(x - lastSubmit.x, y - lastSubmit.y) < 20) {
      return event.preventDefault();
    }
    [lastTap, lastSubmit] = [{ x, y, at }, null];
    lastButton = event.target.closest("button");
    if (notice.contains(event.target)) announce();
  },
  true,
);

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-draft] [type=radio], [data-draft] [type=checkbox]")) addToDraft(target);
  if (target.type !== "file" || !target.files.length) return;
  if (target.files[0].size <= +target.dataset.limit) {
    target.form.dispatchEvent(new Event("submit", { bubbles: true, cancelable: true }));
  } else {
    complain(target.dataset.tooLarge);
    target.form.reset();
  }
});

// ---- What has been tapped but not sent outlasts a visit to another page

let draft = null;

function keepDraft(kept) {
  draft = kept;
  try {
    sessionStorage.setItem(DRAFT, JSON.stringify(draft));
  } catch (refused) {
    // Private browsing may keep nothing, and then the draft lasts as long as the page.
  }
}

function addToDraft({ form, type, name, value, checked }) {
  const taps = draft && draft.form === idOf(form) ? draft.taps : {};
  const tap = type === "checkbox" ? { [`${name}=${value}`]: checked } : { [name]: value };
  keepDraft({ form: idOf(form), taps: Object.assign(taps, tap) });
}

function restoreDraft(isWanted) {
  const form = page.querySelector("[data-draft]");
  if (!draft || !form) return;
  if (draft.form !== idOf(form)) return keepDraft(null);
  for (const radio of form.querySelectorAll("[type=radio]")) {
    if (draft.taps[radio.name] === radio.value && isWanted(radio.name)) radio.checked = true;
  }
}

// The server keeps nothing of a photo, so the cards that it showed come back from here.
function restoreAll() {
  restoreDraft(() => true);
  const form = page.querySelector("[data-draft]");
  if (!draft || !form) return;
  if (draft.taps[READING]) form.querySelector("[data-keep]").innerHTML = draft.taps[READING];
  for (const box of form.querySelectorAll("[type=checkbox]")) {
    if (draft.taps[`${box.name}=${box.value}`] === false) box.checked = false;
  }
}

try {
  draft = JSON.parse(sessionStorage.getItem(DRAFT));
} catch (refused) {
  draft = null;
}
// A browser that goes back to a page empties its forms just before this event.
addEventListener("pageshow", restoreAll);
restoreAll();

// ---- Live updates: a stream, or failing that a look every two seconds

const siblings = "BroadcastChannel" in window ? new BroadcastChannel("pnp") : {};
let stream = null;
let heardAt = 0;
const thisPage = Math.random();
const newerPages = new Set();
let looking = false;

function hangUp() {
  if (stream) stream.close();
  [stream, heardAt] = [null, 0];
}

function listen() {
  hangUp();
  if (document.hidden || newerPages.size >= MOST_STREAMS) return;
  const query = new URLSearchParams(location.search);
  query.set("page", page.dataset.live);
  stream = new EventSource(`/events?${query}`);
  stream.onmessage = ({ data }) => {
    show(parse(data), !heardAt);
    [heardAt, offline.hidden] = [Date.now(), true];
  };
  stream.addEventListener("alive", () => (heardAt = Date.now()));
  stream.onerror = () => (heardAt = 0);
}

async function look() {
  if (document.hidden || looking || Date.now() - heardAt < SILENCE_MS) return;
  // A sleeping phone loses its stream without being told.
  if (heardAt || !stream || stream.readyState === EventSource.CLOSED) listen();
  looking = true;
  try {
    show(parse((await request({}, PATIENCE_MS))[1]));
    offline.hidden = true;
  } catch (unanswered) {
    offline.hidden = Date.now() - heardAt < SILENCE_MS;
  }
  looking = false;
}

function setAwake(awake) {
  newerPages.clear();
  if (siblings.postMessage) siblings.postMessage({ from: thisPage, awake });
  if (awake) listen();
  else hangUp();
}

if (page.dataset.live) {
  siblings.onmessage = ({ data }) => {
    if (data.awake) newerPages.add(data.from);
    else newerPages.delete(data.from);
    if (!stream || newerPages.size >= MOST_STREAMS) listen();
  };
  document.addEventListener("visibilitychange", () => setAwake(!document.hidden));
  addEventListener("pageshow", (event) => event.persisted && setAwake(true));
  addEventListener("pagehide", () => setAwake(false));
  setInterval(look, 2000);
  setAwake(!document.hidden);
}
