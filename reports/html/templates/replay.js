// The page holds the final table. A step hides the tiles not yet laid, and draws the hands and legal cells.
const [slider, story, clock, hands, back, forward] =
  ["slider", "story", "clock", "hands", "back", "forward"].map((id) => document.getElementById(id));
const table = document.querySelector("#cloth svg");
const laidTiles = [...table.querySelectorAll("use")];
const lastOutline = table.querySelector(".last");
const marks = table.appendChild(shape("g", {}));
const lastStep = game.steps.length - 1;

function shape(name, attributes, ...children) {
  const made = document.createElementNS(table.namespaceURI, name);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  made.append(...children);
  return made;
}

// The least range that holds these coordinates and is `least` cells long, as a start and a length.
function span(coordinates, least) {
  const low = Math.min(...coordinates), high = Math.max(...coordinates);
  const length = Math.max(high - low + 3, least);
  return [50 * (low + high - length), 100 * length];
}

function showTable(step) {
  const cells = game.cells.slice(0, step.laid);
  const [lastX, lastY] = cells.at(-1);
  laidTiles.forEach((tile, place) => tile.setAttribute("display", place < step.laid ? "inline" : "none"));
  lastOutline.setAttribute("x", 100 * lastX - 50);
  lastOutline.setAttribute("y", 100 * lastY - 50);
  lastOutline.setAttribute("display", step.laid > 1 ? "inline" : "none");
  marks.replaceChildren(...step.cells.map(([x, y]) =>
    shape("rect", { class: "legal", x: 100 * x - 42, y: 100 * y - 42, width: 84, height: 84, rx: 10 })));
  if (step.chosen !== null) {
    const [x, y] = game.cells[step.laid];
    marks.append(shape("circle", { class: "target", cx: 100 * x, cy: 100 * y, r: 16 }));
  }
  const [left, width] = span(cells.map(([x]) => x), 7), [top, height] = span(cells.map(([, y]) => y), 7);
  table.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  table.setAttribute("aria-label", `The table. Tiles: ${step.laid}. Legal cells: ${step.cells.length}.`);
}

function handsAt(number) {
  const held = [...hands.children].map(() => []);
  for (const [seat, tile, change] of game.steps.slice(0, number + 1).flatMap((step) => step.changes)) {
    if (change > 0) held[seat].push(tile);
    else held[seat].splice(held[seat].indexOf(tile), 1);
  }
  return held;
}

function handTile(tile, look) {
  const { id, name } = game.tiles[tile];
  return shape("svg", { class: `tile ${look}`, viewBox: "-51 -51 102 102", role: "img" },
    shape("title", {}, name), shape("use", { href: `#${id}` }));
}

function showHands(step, held) {
  [...hands.children].forEach((hand, seat) => {
    const moving = seat === step.seat, tiles = held[seat], chosen = tiles.indexOf(step.chosen);
    const look = (tile, place) => place === chosen ? "chosen" : step.playable.includes(tile) ? "" : "unplayable";
    hand.classList.toggle("moving", moving);
    hand.querySelector(".held").textContent = `${tiles.length} in hand`;
    hand.lastElementChild.replaceChildren(...tiles.map((tile, place) => handTile(tile, moving ? look(tile, place) : "")));
  });
  const mover = hands.children[step.seat];
  if (mover) hands.scrollTop = mover.offsetTop + mover.offsetHeight - hands.clientHeight;
}

function show(wanted) {
  const number = Math.max(0, Math.min(wanted, lastStep)), step = game.steps[number];
  const when = number === lastStep ? "The end" : `Turn ${step.turn} of ${game.steps[lastStep].turn}`;
  slider.value = number;
  slider.setAttribute("aria-valuetext", when);
  back.setAttribute("aria-disabled", number === 0);
  forward.setAttribute("aria-disabled", number === lastStep);
  clock.textContent = `${when} · ${step.pile} in the pile`;
  story.textContent = step.text;
  showTable(step);
  showHands(step, handsAt(number));
}

slider.addEventListener("input", () => show(slider.valueAsNumber));
back.addEventListener("click", () => show(slider.valueAsNumber - 1));
forward.addEventListener("click", () => show(slider.valueAsNumber + 1));
document.addEventListener("keydown", (event) => {
  const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
  if (!by || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault(); // or the slider, when it has the focus, would move as well
  show(slider.valueAsNumber + by);
});
for (const part of document.querySelectorAll("[hidden]")) part.hidden = false;
const mostHeld = Math.max(...[0, lastStep >> 1, lastStep].map((number) => handsAt(number).flat().length));
hands.classList.toggle("crowded", mostHeld > 30);
show(0);
