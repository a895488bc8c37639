/* Opens the panel for any element whose data-cards names the keys of cards. Its data-source, if any, is the
   number of the source whose quotes come first. A table row of class "opens" acts for the element in it.
   The file is put on one line, so it takes block comments only, and every semicolon. */
"use strict";

const panel = document.getElementById("panel");
const shown = document.getElementById("shown");
const cards = document.getElementById("cards").content;
let opener = null;

function cardFor(key, source) {
  const card = cards.querySelector(`[data-key="${key}"]`).cloneNode(true);
  const chosen = source ? [...card.querySelectorAll(`[data-source="${source}"]`)] : [];
  chosen.forEach((quote) => quote.classList.add("chosen"));
  card.querySelector("hgroup").after(...chosen);
  return card;
}

function show(control) {
  hide();
  const { cards: keys, source } = control.dataset;
  shown.replaceChildren(...keys.split(" ").map((key) => cardFor(key, source)));
  opener = control;
  opener.setAttribute("aria-expanded", "true");
  panel.show();
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
  uncover(control);
}

/* On a narrow screen the panel rises from the bottom, where the sentence may be. */
function uncover(control) {
  const [own, sheet] = [control.getBoundingClientRect(), panel.getBoundingClientRect()];
  if (own.left > sheet.left && own.bottom > sheet.top) scrollBy(0, own.bottom - sheet.top + 24);
}

function hide() {
  if (!opener) return;
  panel.close();
  opener.setAttribute("aria-expanded", "false");
  opener.focus({ preventScroll: true });
  opener = null;
}

const controls = '[data-cards]:not([data-cards=""])';
for (const control of document.querySelectorAll(controls)) {
  control.tabIndex = 0;
  control.setAttribute("role", "button");
  control.setAttribute("aria-haspopup", "dialog");
  control.setAttribute("aria-expanded", "false");
}
document.documentElement.classList.add("scripted");

document.addEventListener("click", (event) => {
  const row = event.target.closest("tr.opens");
  const control = row ? row.querySelector(controls) : event.target.closest(controls);
  if (control) {
    event.preventDefault();
    if (control === opener) hide();
    else show(control);
  } else if (!panel.contains(event.target) || event.target.closest("button, .number")) {
    hide();
  }
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") {
    hide();
  } else if (event.target.matches(controls) && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    event.target.click();
  } else if (event.key === "Tab" && panel.contains(event.target)) {
    /* Tabbing out of either end goes back to the citation, not to the end of the page. */
    const stops = [...panel.querySelectorAll("a, button")];
    const ends = event.shiftKey ? [panel, stops[0]] : [stops.at(-1)];
    if (ends.includes(event.target)) {
      event.preventDefault();
      hide();
    }
  }
});
