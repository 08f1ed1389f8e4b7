// Shows the board that came as HTML, and keeps what is pressed on it until the wasm has drawn the real one.

(() => {
  const CONTROLS = "button, summary, select, input, [data-place]";
  const splash = /** @type {HTMLElement} */ (document.getElementById("splash"));
  const boards = /** @type {HTMLElement[]} */ ([...splash.querySelectorAll(".first-board")]);

  /** The page's own rule: the stored choice, and then the browser's. */
  function inUsersLanguage() {
    const wishes = [...navigator.languages, "en"];
    try {
      wishes.unshift(localStorage.getItem("hidden-profile-playground/language") ?? "");
    } catch {
      // A browser that blocks storage has no choice stored.
    }
    return wishes.flatMap((tag) => boards.filter((board) => board.lang === tag.split("-")[0]))[0];
  }

  const board = [inUsersLanguage()].find((own) => ["", own?.dataset.link].includes(location.hash));
  boards.filter((other) => other !== board).forEach((other) => other.remove());
  if (!board) return;
  board.classList.add("chosen");

  /** What tells a control from the others, here and on the real board. @param {Element} control */
  const nameOf = (control) =>
    /** @type {HTMLInputElement} */ (control).labels?.[0]?.textContent ??
    control.getAttribute("aria-label") ??
    control.textContent;

  /** Each control that was used, with its value if it has one. An impatient second press counts once.
   * @type {Map<string | null, string | undefined>} */
  const presses = new Map();

  /** @param {EventTarget | null} target @param {string} selector */
  const around = (target, selector) => (target instanceof Element ? target.closest(selector) : null);

  /** @param {Element | null} control @param {string} [value] */
  function keep(control, value) {
    if (!control) return;
    presses.set(nameOf(control), value);
    control.classList.add("pressed");
  }

  board.addEventListener("click", (event) => {
    if (around(event.target, "a, select, input, .term")) return;
    event.preventDefault();
    keep(around(event.target, CONTROLS));
  });
  board.addEventListener("change", ({ target }) => {
    const field = /** @type {HTMLInputElement} */ (target);
    keep(field, field.value);
  });
  // A drag is kept as two presses: the card, and then its new place.
  board.addEventListener("pointerdown", (down) => {
    const drop = (/** @type {PointerEvent} */ up) => {
      const card = around(down.target, ".fact");
      const place = around(document.elementFromPoint(up.clientX, up.clientY), "[data-place]");
      if (card && place && !place.contains(card)) [card, place].forEach((control) => keep(control));
    };
    board.addEventListener("pointerup", drop, { once: true });
  });
  addEventListener("hashchange", () => {
    if (!splash.isConnected) return;
    board.remove();
    presses.clear();
  });

  async function pressAgain() {
    for (const [name, value] of presses) {
      await new Promise((done) => setTimeout(done));
      const control = [...document.querySelectorAll(CONTROLS)].find((other) => nameOf(other) === name);
      if (!(control instanceof HTMLElement)) continue;
      control.focus({ preventScroll: true });
      if (value === undefined) control.click();
      else setValue(/** @type {HTMLInputElement} */ (control), value);
    }
  }

  /** @param {HTMLInputElement} field @param {string} value */
  function setValue(field, value) {
    field.value = value;
    for (const kind of ["input", "change"]) field.dispatchEvent(new Event(kind, { bubbles: true }));
  }

  const watch = new MutationObserver(() => {
    if (splash.isConnected) return;
    watch.disconnect();
    pressAgain();
  });
  watch.observe(document.body, { childList: true });
})();
