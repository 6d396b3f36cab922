// Reads an answer, looks it up in the ranges that Python exported, and keeps the progress.
"use strict";

// The number that a text stands for, or NaN. These are the rules of read_number in number.py.
function readNumber(typed, whole) {
  const float = (text) =>
    /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
  const plain = (text) => float(text.trim().replaceAll(",", ".").replace(/(?<=\d)_(?=\d)/g, ""));
  const text = typed.normalize("NFKC").replaceAll("−", "-").replaceAll("⁄", "/").trim();
  if (text.endsWith("%")) return plain(text.slice(0, -1)) / 100;
  if (text.includes("/")) {
    const parts = text.split("/");
    return parts.length === 2 ? readNumber(parts[0], true) / readNumber(parts[1], true) : Number.NaN;
  }
  if (whole && /^[1-9]\d{0,2}([, ]\d{3})+$/.test(text)) return Number(text.replace(/[, ]/g, ""));
  return plain(text);
}

// A verdict is its status and its message.
function lookUp(set, number) {
  return set.verdicts[set.ranges.find(([low, high]) => low <= number && number <= high)[2]];
}

// Each state outranks those before it, so that a later slip does not undo a success.
const STATES = { "not yet answered": "○", tried: "✗", "solved with the solution": "✓", solved: "✓" };

// Where the browser refuses to store anything, progress lasts until the page is closed.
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
    } catch {
      this.unsaved.set(key, record);
    }
  },
  state(key) {
    const { state } = this.get(key);
    return Object.hasOwn(STATES, state) ? state : "not yet answered";
  },
};

class Exercise {
  constructor(form) {
    this.form = form;
    this.key = form.dataset.key;
    this.part = (selector) => form.querySelector(selector);
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.check();
    });
    form.addEventListener("input", () => this.say("", ""));
    form.addEventListener("click", ({ target }) => {
      if (target.name === "hint") this.save({ hints: this.record.hints + 1 });
      if (target.name === "solution") {
        this.save({ solution: true, opened: [...new Set(this.record.opened).add(this.record.set)] });
      }
      if (target.name === "fresh") this.start((this.record.set + 1) % this.sets.length);
    });
    unpack(form.dataset.pack).then(
      (sets) => {
        this.sets = sets;
        for (const button of form.querySelectorAll("button")) button.disabled = false;
        this.resume();
      },
      () => this.say("unreadable", "<p>This exercise did not load. Reload the page.</p>"),
    );
  }

  // The state is read afresh, since the lesson may be open in another tab too.
  save(changes) {
    this.record = { ...this.record, state: records.state(this.key), ...changes };
    records.set(this.key, this.record);
    this.showHelp();
    showProgress();
  }

  resume() {
    this.record = { opened: [], ...records.get(this.key) };
    const { set, answer, body } = this.record;
    // A rebuilt site may have other numbers, which the saved answer does not belong to.
    if (this.sets[set]?.body !== body || !body) {
      return this.start(Math.floor(Math.random() * this.sets.length));
    }
    this.showQuestion();
    this.showHelp();
    if (answer) {
      this.form.elements.answer.value = answer;
      this.say(...this.verdict(answer));
    }
  }

  start(set) {
    this.save({ set, body: this.sets[set].body, answer: "", hints: 0, solution: false });
    this.showQuestion();
  }

  showQuestion() {
    const { body, options } = this.sets[this.record.set];
    this.part(".question").innerHTML = body;
    if (options.length) {
      this.part(".options").innerHTML = options
        .map((text, i) => `<label><input type="radio" name="answer" value="${i}"><span><b>(${String.fromCharCode(97 + i)})</b> ${text}</span></label>`)
        .join("");
    }
    this.form.reset();
    this.say("", "");
  }

  showHelp() {
    const { hints, solution } = this.sets[this.record.set];
    const notes = hints
      .slice(0, this.record.hints)
      .map((hint, i) => `<div><strong>Hint ${i + 1} of ${hints.length}</strong>${hint}</div>`);
    if (this.record.solution) notes.push(`<div><strong>Solution</strong>${solution}</div>`);
    const html = notes.join("");
    if (html !== this.help) this.part(".help").innerHTML = this.help = html;
    // Not disabled, which would drop the keyboard's place in the page.
    this.form.elements.hint.ariaDisabled = this.record.hints >= hints.length;
    this.form.elements.solution.ariaDisabled = this.record.solution;
  }

  verdict(answer) {
    const choice = this.form.dataset.kind === "choice";
    if (!answer.trim()) return ["blank", `<p>${choice ? "Pick an option" : "Type your answer"} first.</p>`];
    const number = readNumber(answer, "whole" in this.form.dataset);
    if (Number.isFinite(number)) return lookUp(this.sets[this.record.set], number);
    const how = "Give one number, such as 0.833, 25 / 30 or 83.3%.";
    return ["unreadable", `<p><strong>? That could not be read as an answer.</strong> ${how}</p>`];
  }

  check() {
    const answer = this.form.elements.answer.value;
    const [status, message] = this.verdict(answer);
    this.say(status, message);
    if (status === "blank") return;
    const solved = this.record.opened.includes(this.record.set) ? "solved with the solution" : "solved";
    const reached = [records.state(this.key), status === "right" ? solved : "tried"];
    this.save({ answer, state: Object.keys(STATES).findLast((state) => reached.includes(state)) });
  }

  say(status, message) {
    const verdict = this.part(".verdict");
    verdict.dataset.status = status;
    verdict.innerHTML = message;
  }
}

function showProgress() {
  const solved = (keys) => keys.filter((key) => records.state(key).startsWith("solved")).length;
  const forms = [...document.querySelectorAll(".exercise:not([data-kind=function])")];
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
}

for (const form of document.querySelectorAll("form.exercise")) form.exercise = new Exercise(form);
document.querySelector("div.progress button")?.addEventListener("click", () => {
  if (!confirm("Forget your answers to this lesson's exercises?")) return;
  for (const { exercise } of document.querySelectorAll("form.exercise")) {
    records.set(exercise.key, {});
    exercise.resume();
  }
});
for (const change of ["storage", "pageshow"]) addEventListener(change, showProgress);
