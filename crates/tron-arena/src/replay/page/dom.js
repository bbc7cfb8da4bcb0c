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

// The nodes of a text whose commands, each of which ends in the name of a page, are in backticks.
const withCode = (text) => text.split(/`(tron .*?\.html)`/s).map((part, index) => (index % 2 ? element("code", "", part) : part));

// Shows a text in its field and copies it. If the browser refuses, the text is left selected.
async function copy(text, box, status) {
  Object.assign(box, { hidden: false, value: text });
  try {
    await navigator.clipboard.writeText(text);
    status.textContent = "Copied";
  } catch {
    status.textContent = "Copy it from below";
    box.focus();
    box.select();
  }
}

