// Small tools for making elements and their text.
const $ = (id) => document.getElementById(id);
const figure = (number) => number.toLocaleString("en");
const count = (number, one, many = `${one}s`) => `${figure(number)} ${number === 1 ? one : many}`;
const clamp = (number, least, most) => Math.max(least, Math.min(most, number));

// Strings become text nodes, never markup.
function element(tag, className, ...children) {
  const node = Object.assign(document.createElement(tag), { className });
  node.append(...children);
  return node;
}

// Shows a text in its field and copies it. If the browser refuses, the text is left selected.
async function copy(text, name, box, status) {
  Object.assign(box, { hidden: false, value: text });
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = `Copied ${name}`;
  } catch {
    status.textContent = `Copy ${name} from here:`;
    box.focus();
    box.select();
  }
}

const focusOn = (id) => $(id).focus({ preventScroll: true, focusVisible: false });

