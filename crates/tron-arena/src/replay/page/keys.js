// The shortcuts. A key is ours only if neither the focused control nor the browser has a use for it.
const ARROWS = ["arrowleft", "arrowright", "arrowup", "arrowdown"];

// Which keys each kind of control uses itself.
const CONTROL_KEYS = [
  ["select, textarea, input[type=text]", () => true],
  ["button, input[type=checkbox]", (key) => key === " "],
  ["input[type=radio]", (key) => [" ", ...ARROWS].includes(key)],
  ["input[type=range]", (key) => ["home", "end", ...ARROWS].includes(key)],
];

function isTaken(event, key, target) {
  if (event.ctrlKey || event.metaKey || event.altKey) return true;
  if (CONTROL_KEYS.some(([kind, uses]) => target.matches(kind) && uses(key))) return true;
  // With Shift, arrows extend a selection, and the other keys all belong to the browser.
  const isSideways = key === "arrowleft" || key === "arrowright";
  if (event.shiftKey) return !isSideways || getSelection().type === "Range";
  return isSideways && target.matches("#summary") && target.scrollWidth > target.clientWidth;
}

// `scopes` holds, for each selector, the actions of the keys while the focus is inside it. The first wins.
function connectKeys(scopes) {
  // A control that was only clicked has done its job, and hands the player's keys to the board.
  let clicked = null;
  const noteClick = () => setTimeout(() => (clicked = document.activeElement.closest("button, select, [type=radio], [type=range], [type=checkbox]")));
  document.onpointerdown = noteClick;
  document.onclick = ({ detail }) => detail && noteClick();
  document.addEventListener("focusin", () => (clicked = null));
  document.onkeydown = (event) => {
    const key = event.key.toLowerCase();
    const isHandedOver = event.target === clicked && !["tab", "enter", "arrowup", "arrowdown", "shift"].includes(key);
    if (isHandedOver) focusOn("board");
    const target = isHandedOver ? $("board") : event.target;
    const scope = Object.keys(scopes).find((selector) => target.closest(selector) && Object.hasOwn(scopes[selector], key));
    if (!scope || isTaken(event, key, target)) return;
    event.preventDefault();
    scopes[scope][key](event);
  };
}

