// Uses the page as a person would, and leaves what it saw in a comment at the document's end.
(async () => {
  const [errors, seen] = [[], {}];
  window.onerror = (message) => errors.push(message);
  const find = (selector) => document.querySelector(selector);
  const text = (selector) => find(selector).textContent;
  const click = (selector) => find(selector).click();
  const rows = () => document.querySelectorAll("#games button");
  const turn = () => parseInt(text("#turn"));
  const press = (key, shiftKey) => document.body.dispatchEvent(new KeyboardEvent("keydown", { key, shiftKey, bubbles: true }));
  const sleep = (time) => new Promise((wake) => setTimeout(wake, time));
  try {
    /* STEPS */
  } catch (error) {
    errors.push(String(error));
  }
  document.body.append(new Comment(JSON.stringify({ errors, value: seen })));
})();
