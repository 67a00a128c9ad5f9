// The page holds all that the game ever shows. A step hides the parts whose steps it lies outside.
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const [controls, help, slider, story, clock, back, forward, play, side] =
  ["controls", "help", "slider", "story", "clock", "back", "forward", "play", "side"].map((id) => document.getElementById(id));
const timed = all("[data-from]").map((part) => [part, Number(part.dataset.from), Number(part.dataset.until ?? Infinity)]);
const [tables, seats, cards] = ["svg.table", ".seat-panel", ".hand .card"].map((selector) => all(selector));
const lastStep = steps.length - 1;
const PACE = 1100; // milliseconds for a step, while it plays
let timer = null;

function showSeat(panel, place, step) {
  panel.classList.toggle("moving", step.seat === place + 1);
  panel.querySelector(".score").textContent = step.scores[place];
  panel.querySelector(".gain").textContent = step.gains[place + 1] ?? "";
  panel.querySelector(".stock")?.setAttribute("aria-label", `Followers in stock: ${step.followers[place]}`);
  all(".stock i", panel).forEach((follower, count) => follower.classList.toggle("out", count >= step.followers[place]));
}

function show(wanted) {
  const number = Math.max(0, Math.min(wanted, lastStep)), step = steps[number];
  slider.value = number;
  slider.setAttribute("aria-valuetext", step.when);
  back.setAttribute("aria-disabled", number === 0);
  forward.setAttribute("aria-disabled", number === lastStep);
  clock.textContent = `${step.when} · ${step.pile} in the pile`;
  story.textContent = step.story;
  for (const [part, from, until] of timed) part.toggleAttribute("hidden", number < from || number >= until);
  tables.forEach((table, place) => table.setAttribute("viewBox", step.boxes[place]));
  seats.forEach((panel, place) => showSeat(panel, place, step));
  cards.forEach((card, place) => card.classList.toggle("unplayable", step.unplayable.includes(place)));
  const mover = side?.querySelector(".moving");
  if (mover) side.scrollTop = mover.offsetTop + mover.offsetHeight - side.clientHeight;
  if (number === lastStep) setPlaying(false);
}

function setPlaying(playing) {
  clearInterval(timer);
  if (playing && slider.valueAsNumber === lastStep) show(0);
  timer = playing ? setInterval(() => show(slider.valueAsNumber + 1), PACE) : null;
  play.setAttribute("aria-pressed", playing);
}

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
  const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  if (!by) return;
  event.preventDefault(); // or the slider, when it has the focus, would move as well
  goTo(slider.valueAsNumber + by);
});
controls.hidden = help.hidden = false;
show(0);
