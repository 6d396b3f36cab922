// What a student types and nothing judges: a prediction, and an answer in their own words.
"use strict";

// The rules of `commit` and `beside` in prediction.py. Opening the result's fold shows it.
for (const form of document.querySelectorAll("form.guess")) {
  const { name } = form.dataset;
  const [box, key] = [form.elements.guess, `prediction:${name}`];
  const outcome = [...document.querySelectorAll(".outcome")].find((x) => x.dataset.name === name);
  const fold = outcome?.closest("details");
  const read = () => ({ ...records.get(key), text: records.text(key) ?? "" });

  const show = () => {
    const { text, shown, late } = read();
    box.readOnly = Boolean(shown && text);
    if (box.readOnly || document.activeElement !== box) box.value = text;
    form.querySelector(".small").textContent = box.readOnly
      ? "It stands, since the result has been shown."
      : text && "Saved. You can change it until you open the result.";
    if (!outcome) return;
    const when = late ? ", typed after the result was shown" : "";
    const inPercent = (text > 1 && text <= 100) || /%|per ?cent/i.test(text);
    const { result, percent } = outcome.dataset;
    outcome.children[0].textContent = text ? `Your prediction${when}: ${text}` : "You typed no prediction.";
    outcome.children[1].textContent = `The result: ${result}${inPercent && percent ? `, or ${percent}` : ""}`;
  };
  const commit = () => {
    const { text, shown } = read();
    if (!(shown && text)) records.set(key, { text: box.value.trim(), shown, late: shown });
    show();
  };

  box.addEventListener("input", () => read().shown || commit()); // a late one is final, so wait for all of it
  box.addEventListener("change", commit);
  form.addEventListener("submit", (event) => event.preventDefault());
  fold?.addEventListener("toggle", () => {
    if (fold.open) records.set(key, { ...read(), shown: true });
    show();
  });
  addEventListener("storage", show);
  addEventListener("forget", () => {
    records.set(key, {});
    fold?.removeAttribute("open");
    show();
  });
  show();
}

for (const box of document.querySelectorAll(".own-words textarea")) {
  const key = `words:${box.name}`;
  const show = () => (box.value = records.text(key) ?? "");
  box.addEventListener("input", () => records.set(key, { text: box.value }));
  addEventListener("storage", () => document.hasFocus() || show());
  addEventListener("forget", () => {
    records.set(key, {});
    show();
  });
  show();
}
