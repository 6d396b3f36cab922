// Shows the picture that Python drew for wherever the sliders stand. Nothing is computed here.
"use strict";

class Sliders {
  constructor(box) {
    this.box = box;
    this.inputs = [...box.querySelectorAll("input")];
    this.readouts = this.inputs.map((input) => JSON.parse(input.dataset.readouts));
    this.picture = box.querySelector(".picture");
    this.packs = box.dataset.packs.split(" ");
    this.pictures = new Map();
    this.requested = new Set();
    this.picture.dataset.position = this.position;
    this.show();

    box.addEventListener("input", () => this.moved());
    box.addEventListener("click", ({ target }) => {
      if (target.dataset.step) this.step(target.parentNode.querySelector("input"), target.dataset.step);
      if (target.matches(".reset")) this.reset();
    });
    for (const touch of ["pointerdown", "focusin"]) box.addEventListener(touch, () => this.loadAhead());
    const nearby = new IntersectionObserver(
      (changes) => changes.some((change) => change.isIntersecting) && this.load(this.packs[0]),
      { rootMargin: "600px" },
    );
    if ("early" in box.dataset) nearby.observe(box);
    addEventListener("resize", () => this.picture.removeAttribute("style"));
  }

  get position() {
    return this.inputs.map((input) => input.value).join();
  }

  async load(address) {
    if (this.requested.has(address)) return;
    this.requested.add(address);
    try {
      // A tag is spelled out where it first occurs, and after that given by its number.
      const tags = [];
      for (const row of await unpack(address)) {
        for (let i = 1; i < row.length; i++) {
          if (typeof row[i] === "string") tags.push(row[i]);
          else row[i] = tags[row[i]];
        }
        this.pictures.set(row.shift(), row);
      }
      this.show();
    } catch {
      this.requested.delete(address);
      this.notify("The pictures did not load. Check your connection, and move a slider again.");
    }
  }

  // Each pack allows for one more slider that has left its start, so this stays a move ahead.
  loadAhead(moved = this.inputs.filter((input) => input.value !== input.defaultValue).length) {
    return Promise.all(this.packs.slice(0, moved + 1).map((address) => this.load(address)));
  }

  loadAll() {
    return this.loadAhead(this.packs.length);
  }

  moved() {
    this.show();
    this.loadAhead();
    this.box.querySelector(".enlarge")?.setAttribute("href", `${encodeURIComponent(this.box.id)}.html?at=${this.position}`);
    this.box.dispatchEvent(new Event("moved"));
  }

  moveTo(position) {
    const stops = position.split(",");
    this.inputs.forEach((input, i) => (input.value = stops[i] ?? input.defaultValue));
    this.moved();
  }

  step(input, steps) {
    input.stepUp(Number(steps));
    this.moved();
  }

  reset() {
    for (const input of this.inputs) input.value = input.defaultValue;
    this.moved();
  }

  notify(text) {
    const notice = this.box.querySelector(".notice");
    if (notice.textContent !== text) notice.textContent = text;
  }

  show() {
    const { picture, position } = this;
    const tags = this.pictures.get(position);
    if (tags && picture.dataset.position !== position) {
      // These never shrink, or what is below them would jump whenever they lost a line.
      const parts = { picture, description: picture.querySelector(".description"), working: picture.querySelector(".working") };
      const heights = Object.entries(parts).map(([name, part]) => [name, part?.offsetHeight ?? 0]);
      for (const [name, height] of heights) picture.style.setProperty(`--${name}`, `${height}px`);
      picture.innerHTML = tags.join("");
      picture.dataset.position = position;
      this.box.querySelector(".spoken").textContent = picture.querySelector(".description").textContent;
    }
    const waiting = picture.dataset.position !== position;
    picture.classList.toggle("waiting", waiting);
    this.notify(waiting ? "Loading the pictures…" : "");
    this.inputs.forEach((input, i) => {
      const readout = this.readouts[i][input.value];
      input.setAttribute("aria-valuetext", readout);
      input.style.setProperty("--filled", `${(100 * input.value) / input.max}%`);
      input.parentNode.querySelector(".readout").textContent = readout;
    });
  }
}

for (const box of document.querySelectorAll("div.sliders")) box.sliders = new Sliders(box);
