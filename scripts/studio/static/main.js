// This makes the controls work. Each says itself what it does: see controls.html among the templates.

import { unsent } from "./morph.js";
import { act, go, refuse, start } from "./page.js";

const FIELDS = "input, select, textarea";
const STEPS = { ArrowUp: 1, ArrowDown: -1 };

/** Do what a control stands for, with `more` arguments beside its own. */
function use(control, more = {}) {
  const { dataset } = control;
  if (control.ariaDisabled === "true") return;
  if (dataset.do) act(dataset.do, { ...JSON.parse(dataset.with), ...more }, control);
  else if (dataset.go) go({ ...JSON.parse(dataset.go), ...more }, control);
}

/** Return a form's values by name. A name that ends in [] gives a list. */
function valuesOf(form) {
  const data = new FormData(form);
  const entry = (name) =>
    name.endsWith("[]") ? [name.slice(0, -2), data.getAll(name)] : [name, data.get(name)];
  return Object.fromEntries([...data.keys()].map(entry));
}

/** Use a control by its shortcut. Any field is left first, so that what was typed in it is sent before. */
function useByKey(control) {
  const field = document.activeElement;
  if (unsent.has(field)) {
    field.blur();
    field.focus();
  }
  if (control.matches(FIELDS)) control.focus();
  else control.click();
}

/** Send these files to be opened as a game, unless they are too large. */
async function upload(files) {
  const { mostBytes, tooLarge } = document.body.dataset;
  if (files.reduce((bytes, file) => bytes + file.size, 0) > Number(mostBytes)) {
    refuse(tooLarge.replace("{}", () => files.map((file) => file.name).join(" with ")));
    return;
  }
  try {
    const contents = await Promise.all(files.map(async (file) => [file.name, await base64(file)]));
    act("open_dropped", { files: Object.fromEntries(contents) });
  } catch {
    refuse("That cannot be read. Drop a file, and not a folder.");
  }
}

/** Return a promise of a file's content in base 64. An empty file's data URL may have no comma. */
function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.split(",").at(-1).replace("data:", ""));
    reader.readAsDataURL(file);
  });
}

/** Return what a key does in this event, as a function, or nothing if the browser should have the key. */
function meaningOf(event) {
  const { target, key } = event;
  if (target.matches("[role=button]") && (key === "Enter" || key === " ")) return () => use(target);
  if (target.matches("[data-steps]") && key in STEPS) return () => use(target, { step: STEPS[key] });

  const chord = event.ctrlKey || event.metaKey ? `Control+${key}` : key;
  const controls = [...document.querySelectorAll("[data-key]")];
  const shortcut = controls.find(({ dataset }) => dataset.key.split(" ").includes(chord));
  // In a field, a letter is typed, and Ctrl-Z undoes typing that has not been sent. Ctrl-S always saves.
  const isLetterInField = target.matches(FIELDS) && key.length === 1 && chord !== "Control+s";
  const isForField = isLetterInField && (chord === key || unsent.has(target));
  return shortcut && !isForField ? () => useByKey(shortcut) : null;
}

// These listen on the whole window, so that they outlast any redrawing of the parts.
const handlers = {
  click({ target }) {
    const control = target.closest("[data-do], [data-go]");
    if (control && !control.matches(`form, ${FIELDS}`)) use(control);
  },
  input({ target }) {
    unsent.add(target);
    if (target.dataset.goWith) use(target, { [target.dataset.goWith]: target.value });
  },
  change({ target }) {
    if (target.type === "file") {
      upload([...target.files]);
      target.value = "";
    } else if (!target.form) {
      unsent.delete(target);
      const value = target.type === "checkbox" ? target.checked : target.value;
      if (target.dataset.do) use(target, { value });
    }
  },
  submit(event) {
    event.preventDefault();
    use(event.target, valuesOf(event.target));
    for (const field of event.target.querySelectorAll("[required]")) unsent.delete(field);
  },
  keydown(event) {
    const meaning = meaningOf(event);
    if (!meaning) return;
    meaning();
    event.preventDefault();
  },
  dragover(event) {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  },
  dragleave() {
    document.body.classList.remove("dropping");
  },
  drop(event) {
    if (!event.dataTransfer.files.length) return;
    event.preventDefault();
    document.body.classList.remove("dropping");
    upload([...event.dataTransfer.files]);
  },
  hashchange: start,
};

for (const [name, handler] of Object.entries(handlers)) addEventListener(name, handler);
start();
