// The review page, which behaves as `Review` in review.py does, and the reminder on other pages.
"use strict";

function dayInWords(day) {
  const part = (form) => new Date(day).toLocaleDateString("en-GB", { ...form, timeZone: "UTC" });
  return `${part({ weekday: "long" })} ${part({ day: "numeric", month: "long" })}`;
}

const historyIn = (pool) => (id) => records.history(pool.questions[id].key);
const timetableOf = (pool) => timetable(pool.lessons, historyIn(pool), pool.rules);
const dueNow = (pool) => timetableOf(pool).filter(({ day }) => day <= today()).length;

function whenDue(pool) {
  const [due, [first]] = [dueNow(pool), timetableOf(pool).map(({ day }) => day).sort()];
  if (due) return `${due} ${due === 1 ? "question is" : "questions are"} due now.`;
  return first ? `Nothing is due until ${dayInWords(first)}.` : "";
}

class Review {
  constructor(form, pool) {
    Object.assign(this, { form, pool, part: (selector) => form.querySelector(selector) });
    this.history = (id) => historyIn(pool)(id) ?? [];
    form.addEventListener("input", () => showVerdict(form, "", ""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.current) this.check();
    });
    form.elements.unknown.addEventListener("click", () => this.giveUp());
    form.elements.next.addEventListener("click", () => this.show({ focus: true }));
    form.elements.more.addEventListener("click", () => this.begin({ focus: true }));
    const answeredToday = this.asking().some((x) => this.answerTo(x)?.[0] === today());
    if (dueNow(pool) && !answeredToday) this.begin();
    else this.show();
  }

  // Each question of the last review, with the length that its history had, and its set of numbers.
  asking() {
    const { asking } = records.get("review");
    const sound = (x) => Object.hasOwn(this.pool.questions, x?.id) && [x.at, x.set].every(Number.isInteger);
    return Array.isArray(asking) ? asking.filter(sound) : [];
  }

  answerTo({ id, at }) {
    return this.history(id)[at];
  }

  begin(how) {
    if (this.asking().every((x) => this.answerTo(x))) {
      const asking = choose(timetableOf(this.pool), today(), this.pool.rules).map((id) => {
        // A lesson goes forwards through the sets, so review goes backwards from where the lesson is.
        const at = this.history(id).length;
        return { id, at, set: (records.get(this.pool.questions[id].key).set ?? 0) - at - 1 };
      });
      records.set("review", { asking });
    }
    this.show(how);
  }

  async show({ focus } = {}) {
    const asking = this.asking();
    const current = asking.find((x) => !this.answerTo(x));
    this.current = undefined;
    showVerdict(this.form, "", "");
    this.part(".help").innerHTML = "";
    if (current) {
      const { pack, instruction } = this.pool.questions[current.id];
      const sets = await unpack(pack).catch(() => null);
      if (!sets) return showVerdict(this.form, "unreadable", "<p>The question did not load. Reload the page.</p>");
      [this.current, this.set] = [current, sets.at(current.set % sets.length)];
      this.part(".title").textContent = `Question ${asking.indexOf(current) + 1} of ${asking.length}`;
      this.part(".question").innerHTML = this.set.body;
      this.part(".fields").innerHTML = this.set.options.length
        ? `<div class="options" role="radiogroup" aria-label="The options">${optionsHtml(this.set)}</div>`
        : this.part("template").innerHTML;
      this.part(".fields .answer label")?.append(instruction);
    } else this.showResults(asking);
    this.offer(current ? ["check", "unknown"] : timetableOf(this.pool).length ? ["more"] : []);
    if (focus) this.part(".title").focus();
  }

  showResults(asking) {
    const known = asking.filter((x) => this.answerTo(x)[1]).length;
    const when = whenDue(this.pool) || "There is nothing to review yet. Answer some exercises in a lesson, and come back.";
    this.part(".title").textContent = asking.length ? `In your last review, you knew ${known} of ${asking.length}.` : "Your review";
    this.part(".question").innerHTML = `${asking.map((x) => this.result(x)).join("")}<p>${when}</p>`;
    this.part(".fields").innerHTML = "";
    this.form.elements.more.textContent = dueNow(this.pool) ? "Review more" : "Practise anyway";
  }

  offer(names) {
    for (const button of this.form.querySelectorAll("button")) button.hidden = !names.includes(button.name);
  }

  // Only now is the question named, since its title may tell the method.
  result(asked) {
    const { lesson, day } = timetableOf(this.pool).find(({ id }) => id === asked.id);
    const [title, from] = [this.pool.questions[asked.id].title, this.pool.titles[lesson]];
    return `<p>${this.answerTo(asked)[1] ? "✓ Known" : "✗ Missed"}: <strong>${title}</strong> (${from}). It comes back on ${dayInWords(day)}.</p>`;
  }

  check() {
    const [status, message] = lookUp(this.set, this.form.elements.answer.value);
    showVerdict(this.form, status, message);
    if (isJudged(status)) this.count(status === "right");
  }

  giveUp() {
    this.count(false);
    this.part(".help details").open = true;
    this.part(".help summary").focus();
  }

  count(known) {
    // Only the first answer counts, and another tab may have given it.
    if (!this.answerTo(this.current)) records.addToHistory(this.pool.questions[this.current.id].key, known);
    const solution = `<details><summary>Solution</summary>${this.set.solution}</details>`;
    this.part(".help").innerHTML ||= `<div>${this.result(this.current)}${solution}</div>`;
    this.offer(["check", "next"]);
  }
}

{
  // The menu links to the review only in a site that has one.
  const [form, reminder] = ["form.review", ".reminder"].map((x) => document.querySelector(x));
  if (form || (reminder && document.querySelector('.sidebar-tree a[href="review.html"]'))) {
    unpack("data/review.js").then((pool) => {
      if (form) form.review = new Review(form, pool);
      if (!reminder) return;
      reminder.querySelector("a").href = "review.html";
      const remind = () => (reminder.hidden = !(reminder.lastElementChild.textContent = whenDue(pool)));
      addEventListener("progress-shown", remind);
      remind();
    });
  }
}
