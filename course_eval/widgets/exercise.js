// New numbers redraw the button, and then the whole output, and each time the keyboard's focus is
// dropped. The new button takes it back, unless the student has gone elsewhere in the meantime.
let pressed = false;

function focusWhenShown(button) {
  const observer = new ResizeObserver(() => {
    if (!button.isConnected) return;
    observer.disconnect();
    if (document.activeElement === document.body) button.focus({ preventScroll: true });
  });
  observer.observe(button);
}

function render({ model, el }) {
  el.classList.add("course-eval-exercise");
  keepKeys(el);
  const body = add(el, "div", { class: "jp-RenderedHTMLCommon" });
  const kernel = watchKernel(model, el, add(el, "p", { class: "notice", role: "status" }));

  function show() {
    body.innerHTML = model.get("html");
    const button = body.querySelector("button");
    button?.addEventListener("click", () => {
      pressed = true;
      kernel.asked();
      model.send({ name: "renew" });
    });
    body.querySelector(".course-eval-solution").addEventListener("toggle", (event) => {
      if (event.target.open) model.send({ name: "solution" });
    });
    if (pressed) focusWhenShown(button);
  }

  model.on("change:html", () => {
    kernel.answered();
    const notebook = el.closest(".jp-Notebook") ?? document;
    for (const old of notebook.querySelectorAll(`[data-verdict="${model.get("exercise")}"]`)) {
      old.textContent = "The question has new numbers. Change your answer, and run this cell again.";
    }
    show();
  });
  show();
}

export default { render };
