/* Keeps the reader's place when the filter changes, and shows it in the contents. The page works without it.
   The file is put on one line, so it takes block comments only, and every semicolon. */

const toolbar = document.querySelector(".toolbar");
const contents = document.getElementById("contents");
const landmarks = [...document.querySelectorAll("main :is(h1, h2, h3, .passage, summary, tr.opens, .reference):not(nav *)")];
let chosenFilter = document.querySelector(".filter :checked");
let place = null;

/* The first thing that can be read below the toolbar, and how far down the window it is. */
function readingPlace() {
  const edge = toolbar.getBoundingClientRect().bottom;
  if (toolbar.getBoundingClientRect().top > 1) return null;
  const index = landmarks.findIndex((each) => each.checkVisibility() && each.getBoundingClientRect().bottom > edge);
  return index < 0 ? null : { index, top: landmarks[index].getBoundingClientRect().top, edge };
}

/* Where that is now hidden, the next thing that is not takes its place. */
function goBackTo({ index, top, edge }) {
  const target = landmarks.slice(index).find((each) => each.checkVisibility());
  if (!target) return;
  const wanted = target === landmarks[index] ? top : edge + 12;
  scrollBy(0, target.getBoundingClientRect().top - wanted);
}

toolbar.addEventListener("change", (event) => {
  /* The place is measured under the old filter. Until the reader scrolls, every filter starts from the same one. */
  chosenFilter.checked = true;
  if (!place || Math.abs(place.leftAt - scrollY) > 2) place = readingPlace();
  chosenFilter = event.target;
  chosenFilter.checked = true;
  if (!place) return;
  goBackTo(place);
  place.leftAt = scrollY;
});

const entries = [...contents.querySelectorAll("a")].map((link) => [link, document.querySelector(link.hash)]);

function markCurrentEntry() {
  const begun = entries.filter(([, section]) => section.checkVisibility() && section.getBoundingClientRect().top < 90);
  const [current] = begun.at(-1) ?? entries[0];
  if (current.hasAttribute("aria-current")) return;
  entries.forEach(([link]) => link.removeAttribute("aria-current"));
  current.setAttribute("aria-current", "true");
  contents.scrollTop = current.offsetTop - contents.clientHeight / 2;
}
addEventListener("scroll", markCurrentEntry, { passive: true });
markCurrentEntry();

contents.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  if (contents.matches(":popover-open")) contents.hidePopover();
  /* The filter may be hiding the section. */
  if (!document.querySelector(link.hash).checkVisibility()) document.getElementById("show-all").click();
});
