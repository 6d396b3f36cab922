// An exercise in a lesson: its set of numbers, its hints and its solution, and what was reached.
"use strict";

class Exercise {
  constructor(form) {
    this.form = form;
    this.key = form.dataset.key;
    this.part = (selector) => form.querySelector(selector);
    this.say = (...verdict) => showVerdict(form, ...verdict);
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
    addEventListener("forget", () => {
      for (const key of [...records.versions(this.key), `history:${records.id(this.key)}`]) records.set(key, {});
      this.resume();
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
      this.say(...lookUp(this.sets[set], answer));
    }
  }

  start(set) {
    this.save({ set, body: this.sets[set].body, answer: "", hints: 0, solution: false });
    this.showQuestion();
  }

  showQuestion() {
    const set = this.sets[this.record.set];
    this.part(".question").innerHTML = set.body;
    if (set.options.length) this.part(".options").innerHTML = optionsHtml(set);
    for (const box of this.form.querySelectorAll(".answer input")) box.value = "";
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

  check() {
    const answer = this.form.elements.answer.value;
    const [status, message] = lookUp(this.sets[this.record.set], answer);
    this.say(status, message);
    this.save({ answer });
    this.count(status);
  }

  // Only the first answer is dated for review, as in practice.py.
  count(status) {
    if (!isJudged(status)) return;
    const { opened, set } = this.record;
    if (!records.history(this.key)) records.addToHistory(this.key, status === "right" && !opened.length);
    const solved = opened.includes(set) ? "solved with the solution" : "solved";
    this.save({ state: bestState([records.state(this.key), status === "right" ? solved : "tried"]) });
  }
}

for (const form of document.querySelectorAll(".exercise:is([data-kind=number], [data-kind=choice])")) {
  form.exercise = new Exercise(form);
}
