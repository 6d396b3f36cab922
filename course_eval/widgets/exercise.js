// New numbers redraw the button, and then the whole output, and each time the keyboard's focus is
// dropped. The new button takes it back.
let pressed = false;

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
      model.send(["renew"]);
    });
    body.querySelector(".course-eval-solution").addEventListener("toggle", (event) => {
      if (event.target.open) model.send(["solution"]);
    });
    if (pressed) focusWhenShown(button);
  }

  function outdate(isOld) {
    const notebook = el.closest(".jp-Notebook") ?? document;
    for (const verdict of notebook.querySelectorAll(`[data-verdict="${model.get("exercise")}"]`)) {
      if (!isOld(decodeURIComponent(verdict.dataset.student))) continue;
      verdict.textContent = "The question has new numbers. Change your answer, and run this cell again.";
    }
  }

  model.on("change:html", () => {
    kernel.answered();
    outdate(() => true);
    show();
  });
  outdate((student) => student !== model.get("student"));
  show();
}

export default { render };
