// The page holds all that the game ever shows. A step hides the parts whose steps it lies outside.
// `steps` is written into the page just before this script.

const PACE = 1100; // milliseconds for a step, while it plays
const KEY_JUMPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);

const slider = byId("slider");
const story = byId("story");
const clock = byId("clock");
const back = byId("back");
const forward = byId("forward");
const play = byId("play");
const side = byId("side"); // null where every seat stands by its own table
const tables = all("svg.table");
const seats = all(".seat-panel");
const cards = all(".hand .card");
const timedParts = all("[data-from]").map((part) => ({
  part,
  from: Number(part.dataset.from),
  until: Number(part.dataset.until ?? Infinity),
}));
const lastStep = steps.length - 1;
let timer = null; // while it plays by itself

/** Show a seat's score, gain and followers at this step. `place` counts from 0. */
function showSeat(panel, place, step) {
  const seat = place + 1;
  const inStock = step.followers[place];
  panel.classList.toggle("moving", step.seat === seat);
  panel.querySelector(".score").textContent = step.scores[place];
  panel.querySelector(".gain").textContent = step.gains[seat] ?? "";
  panel.querySelector(".stock")?.setAttribute("aria-label", `Followers in stock: ${inStock}`);
  all(".stock i", panel).forEach((follower, count) => follower.classList.toggle("out", count >= inStock));
}

/** Show the step of this number, or the nearest that there is. */
function show(wanted) {
  const number = Math.max(0, Math.min(wanted, lastStep));
  const step = steps[number];
  slider.value = number;
  slider.setAttribute("aria-valuetext", step.when);
  back.setAttribute("aria-disabled", number === 0);
  forward.setAttribute("aria-disabled", number === lastStep);
  clock.textContent = `${step.when} · ${step.pile} in the pile`;
  story.textContent = step.story;
  for (const { part, from, until } of timedParts) {
    part.toggleAttribute("hidden", number < from || number >= until);
  }
  tables.forEach((table, place) => table.setAttribute("viewBox", step.boxes[place]));
  seats.forEach((panel, place) => showSeat(panel, place, step));
  cards.forEach((card, place) => card.classList.toggle("unplayable", step.unplayable.includes(place)));
  const mover = side?.querySelector(".moving");
  if (mover) side.scrollTop = mover.offsetTop + mover.offsetHeight - side.clientHeight;
  if (number === lastStep) setPlaying(false);
}

/** Start or stop playing by itself. From the end, it starts again at the deal. */
function setPlaying(playing) {
  clearInterval(timer);
  if (playing && slider.valueAsNumber === lastStep) show(0);
  timer = playing ? setInterval(() => show(slider.valueAsNumber + 1), PACE) : null;
  play.setAttribute("aria-pressed", playing);
}

/** Show a step that the reader has asked for, and stay there. */
function goTo(number) {
  setPlaying(false);
  show(number);
}

slider.addEventListener("input", () => goTo(slider.valueAsNumber));
back.addEventListener("click", () => goTo(slider.valueAsNumber - 1));
forward.addEventListener("click", () => goTo(slider.valueAsNumber + 1));
play.addEventListener("click", () => setPlaying(!timer));
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key.toLowerCase() === "p") setPlaying(!timer);
  const jump = KEY_JUMPS[event.key];
  if (!jump) return;
  event.preventDefault(); // or the slider, when it has the focus, would move as well
  goTo(slider.valueAsNumber + jump);
});
byId("controls").hidden = false;
byId("help").hidden = false;
show(0);
