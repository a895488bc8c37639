/* Sends forms without leaving the page, so that a mistake loses no text or file, and keeps pages up to date. */

const offline = document.querySelector(".app-bar").dataset.offline;

async function send(form, submitter) {
  const body = new FormData(form, submitter);
  const bytes = [...body.values()].reduce((sum, value) => sum + (value.size ?? value.length), 0);
  if (bytes > Number(form.dataset.bytes)) return { error: form.dataset.tooLarge };
  try {
    return await (await fetch(form.action, { method: "POST", body })).json();
  } catch {
    return { error: offline };
  }
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post") return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  const message = form.querySelector('[role="alert"]');
  [form.ariaBusy, message.textContent] = ["true", ""];
  const { go, error } = await send(form, event.submitter);
  if (go) return location.assign(go);
  [form.ariaBusy, message.textContent] = ["false", error];
  message.scrollIntoView({ block: "nearest" });
});

/* Going back may bring a page as it was left. */
addEventListener("pageshow", () => document.querySelectorAll("form").forEach((form) => (form.ariaBusy = "false")));

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
  const menu = document.querySelector(".menu[open]");
  if (event.key === "Escape" && menu) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target) && !target.closest("a");
  if (target.dataset.language) {
    document.cookie = `twosource-language=${target.dataset.language}; path=/; max-age=31536000; samesite=lax`;
    location.reload();
  }
  if (target.dataset.checkAgain) checkAgain(target.dataset.checkAgain);
});

/* The server renders and escapes every part. Of several requests for one, the last made counts. */
async function fill(part, address) {
  part.dataset.from = address;
  const reply = await fetch(address).catch(() => null);
  const html = reply?.ok ? await reply.text() : null;
  if (part.dataset.from !== address) return;
  if (html === null) part.textContent = offline;
  else part.innerHTML = html;
}

async function checkAgain(waiting) {
  const part = document.getElementById("setup");
  part.replaceChildren(Object.assign(document.createElement("p"), { className: "working", textContent: waiting }));
  await fetch("/setup", { method: "POST" }).catch(() => null);
  await fill(part, "/setup");
  part.querySelector("button")?.focus();
}

const start = document.querySelector("form.start");
if (start) {
  const summarise = () => {
    const chosen = new FormData(start);
    const pairs = ["depth", "domain", "only_files"].map((name) => [name, chosen.get(name) ?? ""]);
    fill(document.getElementById("summary"), `/summary?${new URLSearchParams([["job", start.dataset.job], ...pairs])}`);
  };
  start.addEventListener("change", summarise);
  summarise();
  fill(document.getElementById("setup"), "/setup");
}

/* What the user is typing, or has their place on, outlasts an update. */
function update(part, html) {
  const controls = () => [...part.querySelectorAll("a, button")];
  const place = controls().indexOf(document.activeElement);
  if (part.querySelector("textarea") && html.includes("<textarea")) return;
  part.innerHTML = html;
  controls()[place]?.focus({ preventScroll: true });
}

const watched = document.querySelector("[data-events]");
if (watched) {
  const warning = document.getElementById("offline");
  let events = null;
  /* A browser opens only six connections to a server, so a hidden tab gives up its own. */
  const follow = () => {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(watched.dataset.events);
    events.onopen = () => (warning.textContent = "");
    events.onerror = () => (warning.textContent = offline);
    events.onmessage = ({ data }) => {
      for (const [name, html] of Object.entries(JSON.parse(data))) update(watched.querySelector(`[data-part="${name}"]`), html);
    };
    events.addEventListener("over", () => {
      events.close();
      if (!document.querySelector('[aria-busy="true"]')) location.reload();
    });
  };
  document.addEventListener("visibilitychange", follow);
  follow();
}
