// The boxes for code: a function exercise's, and the scratch box of one that needs a computer.
"use strict";

class CodeBox {
  constructor(form, id) {
    this.form = form;
    this.area = form.querySelector("textarea");
    this.printed = form.querySelector(".printed");
    this.key = `code:${id}`;
    this.area.value = records.text(this.key) ?? this.area.defaultValue;
    this.area.addEventListener("input", () => {
      records.set(this.key, { text: this.area.value });
      this.printed.textContent = "";
      // Python loads while the student types, who hears at once if the question is too much for it.
      if (this.usable) this.prepared ??= this.ask("");
    });
    this.area.addEventListener("pointerdown", () => (this.clicked = true));
    this.area.addEventListener("focus", () => this.openEditor(), { once: true });
    form.elements.restore?.addEventListener("click", () => {
      if (confirm("Replace your code with the code that the exercise starts with?")) this.restore();
    });
    addEventListener("forget", () => this.restore());
    addEventListener("storage", () => this.show(records.text(this.key) ?? this.area.defaultValue));
    this.tested = this.testPython();
  }

  async testPython() {
    const built = await python.archives().catch(() => null);
    this.setPython(!built ? "unbuilt" : location.protocol === "file:" ? "disk" : "usable");
  }

  // Any state but "usable" has a note in editor.html, which says why and where to go.
  setPython(state) {
    this.form.dataset.python = state;
    this.usable = state === "usable";
    this.area.readOnly = !this.usable;
  }

  // If the editor cannot be had, the plain box goes on working.
  async openEditor() {
    await this.tested;
    if (!this.usable) return;
    const editor = await import(new URL("python/editor.js", location)).catch(() => null);
    this.view = editor?.replace(this.area, { clicked: this.clicked });
  }

  show(text) {
    if (text === this.area.value) return;
    this.area.value = text;
    this.view?.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
    this.printed.textContent = "";
    showVerdict(this.form, "", "");
  }

  restore() {
    records.set(this.key, {});
    this.show(this.area.defaultValue);
  }

  async ask(code) {
    const { judge, definitions } = this.area.dataset;
    try {
      if (judge) this.judge ??= await unpack(judge);
      return await python.ask({ code, judge: this.judge ?? "", definitions: JSON.parse(definitions) });
    } catch (failure) {
      if (failure === "lacking") this.setPython(failure);
      const html = `<p>${PYTHON_FAILURES[failure] ?? PYTHON_FAILURES.unloaded}</p>`;
      return { status: "unreadable", html, printed: "" };
    }
  }

  // Runs the code, and gives the verdict's status. A verdict is shown only under the code it is for.
  async run() {
    await this.tested;
    if (!this.usable || this.running === this.area.value) return "blank";
    const code = (this.running = this.area.value);
    const wait = python.ready ? "Running…" : "Starting Python. The first time, that is a download of up to 20 MB…";
    showVerdict(this.form, "waiting", `<p>${wait}</p>`);
    const reply = await this.ask(code);
    if (code === this.running) this.running = undefined;
    if (!this.usable) showVerdict(this.form, "", "");
    else if (code === this.area.value) {
      const silent = reply.printed ? "" : "<p>It ran, and showed nothing. Put a value on the last line to see it.</p>";
      showVerdict(this.form, reply.status, reply.html || silent);
      this.printed.textContent = reply.printed;
    }
    return reply.status;
  }
}

class FunctionExercise extends Exercise {
  code = new CodeBox(this.form, records.id(this.key));

  async check() {
    this.count(await this.code.run());
  }
}

for (const form of document.querySelectorAll(".exercise[data-kind=function]")) {
  form.exercise = new FunctionExercise(form);
}
for (const form of document.querySelectorAll("form.scratch")) {
  const box = new CodeBox(form, form.id);
  form.addEventListener("input", () => showVerdict(form, "", ""));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    box.run();
  });
}
