// Reads a number or a choice, and looks it up in the ranges that Python exported.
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
function lookUp(set, answer) {
  if (!answer.trim()) return ["blank", `<p>${set.options.length ? "Pick an option" : "Type your answer"} first.</p>`];
  const number = readNumber(answer, set.whole);
  if (Number.isFinite(number)) {
    // As in Number.judge: "1,200" may have thousands, and "83.3%" be the key 83.3.
    const readings = [number, readNumber(answer, true)];
    if (set.percent && answer.includes("%")) readings.push(100 * number);
    const found = readings.map((x) => set.verdicts[set.ranges.find(([low, high]) => low <= x && x <= high)[2]]);
    return found.find(([status]) => status === "right") ?? found[0];
  }
  const how = "Give one number, such as 0.833, 25 / 30 or 83.3%.";
  return ["unreadable", `<p><strong>? That could not be read as an answer.</strong> ${how}</p>`];
}

const isJudged = (status) => !["blank", "unreadable"].includes(status);

function showVerdict(form, status, message) {
  const verdict = form.querySelector(".verdict");
  verdict.dataset.status = status;
  verdict.innerHTML = message;
}

function optionsHtml({ options }) {
  const option = (text, i) =>
    `<label><input type="radio" name="answer" value="${i}"><span><b>(${String.fromCharCode(97 + i)})</b> ${text}</span></label>`;
  return options.map(option).join("");
}
