// What the controls do. A control says so itself: see controls.html among the templates.

import { unsent } from "./morph.js";
import { act, go, refuse, start } from "./page.js";

const FIELDS = "input, select";
const STEPS = { ArrowUp: 1, ArrowDown: -1 };

function use(control, more = {}) {
  const { dataset } = control;
  if (control.ariaDisabled === "true") return;
  if (dataset.do) act(dataset.do, { ...JSON.parse(dataset.with), ...more }, control);
  else if (dataset.go) go({ ...JSON.parse(dataset.go), ...more }, control);
}

/** A name that ends in [] gives a list. */
function valuesOf(form) {
  const data = new FormData(form);
  const entry = (name) =>
    name.endsWith("[]") ? [name.slice(0, -2), data.getAll(name)] : [name, data.get(name)];
  return Object.fromEntries([...data.keys()].map(entry));
}

/** Leaving a field sends what was typed in it, which must come before what a key asks for. */
function useByKey(control) {
  const field = document.activeElement;
  if (unsent.has(field)) {
    field.blur();
    field.focus();
  }
  if (control.matches(FIELDS)) control.focus();
  else control.click();
}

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

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onerror: reject });
    reader.onload = () => resolve(reader.result.split(",").at(-1).replace("data:", ""));
    reader.readAsDataURL(file);
  });
}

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
      if (target.dataset.do)
        use(target, { value: target.type === "checkbox" ? target.checked : target.value });
    }
  },
  submit(event) {
    event.preventDefault();
    use(event.target, valuesOf(event.target));
    for (const field of event.target.querySelectorAll("[required]")) unsent.delete(field);
  },
  keydown(event) {
    const { target, key } = event;
    const chord = (event.ctrlKey || event.metaKey ? "Control+" : "") + key;
    const isTyping = target.matches(FIELDS) && key.length === 1 && chord !== "Control+s";
    const shortcut = [...document.querySelectorAll("[data-key]")].find(({ dataset }) =>
      dataset.key.split(" ").includes(chord),
    );
    if (target.matches("[role=button]") && (key === "Enter" || key === " ")) use(target);
    else if (target.matches("[data-steps]") && key in STEPS) use(target, { step: STEPS[key] });
    else if (shortcut && !(isTyping && (chord === key || unsent.has(target)))) useByKey(shortcut);
    else return;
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
