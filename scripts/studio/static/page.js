// This keeps the page in step with the server, which holds the game and writes all of the HTML.

import { morph, unsent } from "./morph.js";

const PAUSE = { busy: 150, idle: 700, offline: 3500 }; // milliseconds between looks at the server

const parts = new Map(); // the HTML that each was last given
let state = ""; // the server's digest of what the parts show; it sends no parts while that holds
let shown = {}; // which game and order of rows that is, to go with each action
let queue = Promise.resolve(); // of all the work that talks to the server
let waiting = 0; // actions and moves that the page does not show yet
let timer; // for the next look at the server
let refusal = null; // the text to show, and any control that it is about

/** Change this tab's place, which is kept in its address. */
export function go(changes, control) {
  enqueue(() => moveTo(changes), control);
}

/** Ask the server to do something. If it refuses, the reason is shown beside `control`. */
export function act(action, values, control) {
  const body = JSON.stringify({ do: action, arguments: values, ...shown });
  enqueue(async () => {
    const answer = await ask("do", { method: "POST", body });
    if (answer.problem) refusal = { text: answer.problem, control };
    // A board is much typing, so one that is refused stays to be mended.
    if (answer.problem && control?.matches("textarea")) unsent.add(control);
    moveTo(answer.go ?? {});
  }, control);
}

/** Show a refusal of the page's own, at its top. */
export function refuse(text) {
  enqueue(() => {
    refusal = { text };
  });
}

/** Draw the page for the tab's address, and keep it up to date from then on. */
export function start() {
  enqueue(() => {});
}

/** Write changes of place into the address. Only another view is a step for the Back button. */
function moveTo(changes) {
  const place = new URLSearchParams(location.hash.slice(1));
  for (const [key, value] of Object.entries(changes)) {
    if (value === null || value === "") place.delete(key);
    else place.set(key, value);
  }
  const address = `#${place}`;
  if (address === (location.hash || "#")) return;
  try {
    history["view" in changes ? "pushState" : "replaceState"](null, "", address);
  } catch {
    location.replace(address); // Safari throws after 100 changes of the history in 30 seconds
  }
}

/** Do what the user has asked, one thing at a time and in order. Draw the page once nothing is left. */
function enqueue(work, control) {
  if (!waiting) refusal = null;
  waiting += 1;
  document.body.setAttribute("aria-busy", "true");
  later(async () => {
    try {
      await work();
    } finally {
      waiting -= 1;
    }
    state = "";
    parts.clear(); // a field may hold what was refused
    await update(control ?? document.body);
  });
}

/** Do some work after all that is queued. If it fails, the page goes on looking for the server. */
function later(work) {
  queue = queue.then(work).catch((error) => {
    if (!(error instanceof Offline)) reportError(error);
    document.body.removeAttribute("aria-busy");
    lookAgain(PAUSE.offline);
  });
}

/** Look for news after so many milliseconds, in place of any look that was due. */
function lookAgain(pause) {
  clearTimeout(timer);
  timer = setTimeout(() => later(update), pause);
}

/** The server did not answer. */
class Offline extends Error {}

/** Return the server's JSON. If there is none, say on the page that it has gone, and throw Offline. */
async function ask(address, options) {
  const answer = await fetch(address, options)
    .then((response) => response.json())
    .catch(() => null);
  document.getElementById("offline").hidden = answer !== null;
  if (answer === null) throw new Offline();
  return answer;
}

/** Fetch and draw the parts that have changed. `control` is what the user last used, if they caused this. */
async function update(control) {
  if (waiting) return;
  const view = await ask(`view?${location.hash.slice(1)}&state=${state}`);
  if (waiting) return;
  if (view.problem) refusal = { text: view.problem };
  else {
    state = view.state;
    shown = view.shown;
  }
  const changed = Object.entries(view.parts ?? {}).filter(([id, html]) => parts.get(id) !== html);
  if (changed.length || view.problem) draw(changed, control);
  document.body.removeAttribute("aria-busy");
  lookAgain(view.busy ? PAUSE.busy : PAUSE.idle);
}

/** Redraw the `changed` parts. Then bring into view, or into focus, whatever is new in them. */
function draw(changed, control) {
  const focused = document.activeElement;
  const then = control?.dataset.then;
  const revealed = document.querySelector("[data-reveal]")?.dataset.reveal;
  const asked = document.getElementById("asked")?.dataset.asked;
  document.querySelector(".refusal")?.remove();
  for (const [id, html] of changed) {
    parts.set(id, html);
    morph(document.getElementById(id), html);
  }
  document.title = `${document.querySelector("h1")?.textContent ?? ""} · tilebalance studio`;
  const opened = document.querySelector("[data-reveal]");
  if (opened && opened.dataset.reveal !== revealed) opened.scrollIntoView({ block: "nearest" });
  if (focused !== document.activeElement) refocus(then ?? focused.id);
  const question = document.getElementById("asked");
  if (question && question.dataset.asked !== asked) document.getElementById("cancel").focus();
  if (refusal) showRefusal(refusal, Boolean(control));
}

/** Give the focus to this id or else to the first choice, for a user whose control has gone. */
function refocus(id) {
  const next = document.getElementById(id) ?? document.querySelector("[data-first]");
  (next ?? document.getElementById("main")).focus({ preventScroll: true });
}

/** Put a refusal beside its control, or at the top if that has gone. Scroll to it if it `isNew`. */
function showRefusal({ text, control }, isNew) {
  const message = Object.assign(document.createElement("p"), {
    className: "refusal callout bad",
    role: "alert",
    textContent: text,
  });
  const block = control?.isConnected && control.closest("#main :is(.fields > *, .row, .rule p, form)");
  if (block) block.after(message);
  else document.getElementById("problem").append(message);
  if (isNew) message.scrollIntoView({ block: "nearest" });
}
