// The review is one form. Each button names an action, which the kernel answers with the next form.
function render({ model, el }) {
  el.classList.add("course-eval-exercise");
  keepKeys(el);
  const form = add(el, "form", { class: "jp-RenderedHTMLCommon" });
  const kernel = watchKernel(model, el, add(el, "p", { class: "notice", role: "status" }));
  let waiting = false;

  // The second half of a double click would land on whichever button comes next.
  form.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("button")) event.preventDefault();
  });
  // Students send every other answer with Shift + Enter, which here would redraw the question.
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    event.stopPropagation();
    form.querySelector("button").click();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (waiting) return;
    waiting = true;
    kernel.asked();
    const action = event.submitter.value;
    model.send(action === "check" ? [action, new FormData(form).get("answer")] : [action]);
  });
  model.on("change:replies", () => {
    kernel.answered();
    form.innerHTML = model.get("html");
    // A screen reader then reads what is new, and Tab goes on from there.
    const news = form.querySelector(".reply:not(:empty)") ?? form.querySelector(".question");
    if (waiting) focusWhenShown(news);
    waiting = false;
  });
  form.innerHTML = model.get("html");
}

export default { render };
