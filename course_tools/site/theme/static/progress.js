// What the browser keeps of a student's work, and the lists and counts that show it.
"use strict";

// Each state outranks those before it, so that a later slip does not undo a success.
const STATES = { "not yet answered": "○", tried: "✗", "solved with the solution": "✓", solved: "✓" };
const bestState = (states) => Object.keys(STATES).findLast((x) => states.includes(x)) ?? "not yet answered";

// The day on the student's own calendar, as in "2026-03-02".
function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

// An exercise's key is "id.version". Other records have a prefix, as in "code:id".
// Where the browser refuses to store anything, they last until the page is closed.
const records = {
  unsaved: new Map(),
  get(key) {
    try {
      return this.unsaved.get(key) ?? JSON.parse(localStorage.getItem(`course-eval:${key}`)) ?? {};
    } catch {
      return {};
    }
  },
  set(key, record) {
    try {
      localStorage.setItem(`course-eval:${key}`, JSON.stringify(record));
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, record);
    }
    document.body.toggleAttribute("data-unsaved", this.unsaved.size > 0);
  },
  text(key) {
    const { text } = this.get(key);
    return typeof text === "string" ? text : undefined;
  },
  id: (key) => key.split(".")[0],
  // As in the notebook, what was solved stays solved when the question gets a new version.
  versions(key) {
    return Array.from({ length: key.split(".")[1] }, (_, i) => `${this.id(key)}.${i + 1}`);
  },
  state(key) {
    return bestState(this.versions(key).map((each) => this.get(each).state));
  },
  // As Standing.history: [day, known] for each time it was asked afresh, or null if it never was.
  history(key) {
    const { answers } = this.get(`history:${this.id(key)}`);
    const sound = (x) => Array.isArray(x) && /^\d{4}-\d\d-\d\d$/.test(x[0]) && Date.parse(x[0]);
    if (Array.isArray(answers) && answers.every(sound)) return answers;
    return this.state(key) === "not yet answered" ? null : [];
  },
  addToHistory(key, known) {
    this.set(`history:${this.id(key)}`, { answers: [...(this.history(key) ?? []), [today(), known]] });
  },
};

function showProgress() {
  const solved = (keys) => keys.filter((key) => records.state(key).startsWith("solved")).length;
  const forms = [...document.querySelectorAll(".exercise[data-key]")];
  const lines = forms.map((form) => {
    const state = records.state(form.dataset.key);
    form.dataset.state = state;
    form.querySelector(".state").textContent = state.startsWith("solved") ? `✓ ${state}` : "";
    const link = Object.assign(document.createElement("a"), { href: `#${form.id}` });
    link.textContent = form.querySelector(".title strong").textContent;
    const line = document.createElement("li");
    line.append(`${STATES[state]} `, link, `: ${state}`);
    return line;
  });
  for (const box of document.querySelectorAll("div.progress")) {
    const count = solved(forms.map((form) => form.dataset.key));
    box.hidden = !forms.length;
    box.querySelector(".count").textContent = `${count} of ${forms.length} solved on this page`;
    box.querySelector("ul").replaceChildren(...lines);
  }
  for (const card of document.querySelectorAll("[data-exercises]")) {
    const keys = card.dataset.exercises.split(" ");
    card.textContent = solved(keys) ? `✓ ${solved(keys)} of ${keys.length} solved` : "";
  }
  dispatchEvent(new Event("progress-shown"));
}

// Each part of the page that keeps something listens for "forget".
document.querySelector("div.progress button")?.addEventListener("click", () => {
  if (confirm("Forget your answers, your code and your predictions in this lesson?")) {
    dispatchEvent(new Event("forget"));
  }
});
for (const change of ["storage", "pageshow"]) addEventListener(change, showProgress);
