// The marking page. The server decides what each mark means; this moves about and saves.
const $ = (id) => document.getElementById(id);
const fields = ["mark", "extra", "comment"];

let contents; // each question's screens: those to mark by hand, and one for every student
let student = -1; // the student being shown, or -1 among the answers to mark by hand
let shown; // the screen on show
let loading = false;
let sending = Promise.resolve();

async function ask(route, options) {
  const reply = await fetch(route, options).catch(() => {
    throw new Error("The command course-eval mark has stopped.");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply.json();
}

// An edit stays in the tab's storage until the server has it, so that a reload loses nothing.
const unsaved = () => sessionStorage.getItem("edit");

function edited() {
  const edit = { id: shown.id, code: shown.code, time: performance.timeOrigin + performance.now() };
  for (const name of fields) edit[name] = $(name).value;
  sessionStorage.setItem("edit", JSON.stringify(edit));
  $("status").textContent = "Saving…";
  save();
}

const save = () => (sending = sending.then(send));

async function send() {
  const body = unsaved();
  if (!body) return;
  try {
    const status = await ask("save", { method: "POST", body, keepalive: true });
    $("trouble").textContent = "";
    if (unsaved() !== body) return;
    sessionStorage.removeItem("edit");
    if (shown) showStatus(Object.assign(shown, status), "Saved. ");
  } catch (error) {
    $("trouble").textContent = `Not saved. ${error.message}`;
  }
}

function showStatus({ id, waits, score, points, problem }, lead = "") {
  for (const each of screens()) if (each.id === id) each.waits = waits;
  const counts = waits ? "Waiting for a mark." : `Counts as ${+score.toFixed(2)} of ${points}.`;
  $("status").textContent = problem ? `Held, because ${problem}.` : lead + counts;
  $("screen").classList.toggle("settled", !waits);
  $("status").classList.toggle("bad", Boolean(problem));
  $("mark").setAttribute("aria-invalid", Boolean(problem));
  contents.questions.forEach((each, at) => {
    const left = each.hand.filter((screen) => screen.waits).length;
    $("question").options[at].text = `${at + 1}. ${each.title}${left ? ` (${left} waiting)` : ""}`;
  });
  const here = screens().filter((each) => questionOf(each.id) === questionOf(id));
  const left = screens("hand").filter((each) => each.waits).length;
  const place = `Answer ${here.findIndex((each) => each.id === id) + 1} of ${here.length}`;
  $("place").textContent = `${place} · ${left ? `${left} waiting in all` : "none waiting"}`;
}

const questionOf = (id) => parseInt(id) - 1;
const screens = (view = student < 0 ? "hand" : "all") => contents.questions.flatMap((q) => q[view]);
const firstOf = (list) => list.find((each) => each.waits) ?? list[0];

// Keys pressed while a screen loads are dropped, so that no mark lands on another answer.
async function go(choose, { afresh = false, focus = "mark" } = {}) {
  if (loading) return;
  lock(true);
  try {
    await save();
    if (shown && unsaved()) return;
    sessionStorage.removeItem("edit");
    if (afresh) contents = await ask("contents");
    const id = choose(shown);
    if (id) await show(id, focus);
  } catch (error) {
    $("trouble").textContent = error.message;
  } finally {
    lock(false);
  }
}

function lock(locked) {
  loading = locked;
  for (const name of fields) $(name).readOnly = locked || !shown;
}

async function show(id, focus) {
  const screen = { id, ...(await ask(id)) };
  const question = contents.questions[questionOf(id)];
  const byHand = question.hand.some((each) => each.id === id) && (student < 0 || !screen.personal);
  student = byHand ? -1 : question.all.findIndex((each) => each.id === id);
  history.replaceState(null, "", `#${id}`);
  $("screen").innerHTML = screen.html;
  $("question").selectedIndex = questionOf(id);
  $("student").selectedIndex = student + 1;
  $("points").textContent = `out of ${screen.points}`;
  $("extra-label").hidden = !screen.personal;
  for (const name of fields) $(name).value = screen[name];
  showStatus((shown = screen));
  scrollTo(0, 0);
  $(focus).focus({ preventScroll: true });
  if (focus === "mark") $("mark").select();
}

const step = (by) =>
  go((now) => screens()[screens().findIndex((each) => each.id === now.id) + by]?.id);

const nextWaiting = () =>
  student >= 0
    ? step(1)
    : go((now) => {
        if (now.problem) return null;
        const at = screens().findIndex((each) => each.id === now.id);
        const next = [...screens().slice(at + 1), ...screens().slice(0, at)].find((x) => x.waits);
        if (!next && !now.waits) $("status").textContent = "All marked. Now run grade again.";
        return next?.id;
      });

function chosen(event) {
  go(() => {
    const question = contents.questions[$("question").selectedIndex];
    student = $("student").selectedIndex - 1;
    if (student >= 0) return question.all[student].id;
    const anywhere = event.target === $("student") ? firstOf(screens()) : null;
    return (firstOf(question.hand) ?? anywhere ?? question.all[0]).id;
  }, { afresh: true, focus: event.target.id });
}

$("entry").addEventListener("input", edited);
$("entry").addEventListener("keydown", (event) => {
  const inComment = event.target === $("comment");
  const move = {
    Enter: !inComment || event.ctrlKey || event.metaKey ? nextWaiting : null,
    ArrowDown: inComment ? null : () => step(1),
    ArrowUp: inComment ? null : () => step(-1),
  }[event.key];
  if (!move || event.isComposing) return;
  event.preventDefault();
  move();
});
$("screen").addEventListener("click", ({ target }) => {
  if (loading || !("mark" in target.dataset)) return;
  for (const name of fields) $(name).value = target.dataset[name];
  edited();
  $("mark").focus();
});
$("previous").addEventListener("click", () => step(-1));
$("next").addEventListener("click", () => step(1));
$("question").addEventListener("change", chosen);
$("student").addEventListener("change", chosen);
addEventListener("hashchange", () => go(() => location.hash.slice(1)));
addEventListener("pagehide", () => unsaved() && navigator.sendBeacon("save", unsaved()));
addEventListener("beforeunload", (event) => {
  if (unsaved() && $("trouble").textContent) event.preventDefault();
});
setInterval(save, 2000);

function start() {
  document.title = $("name").textContent = `Marking ${contents.name}`;
  $("question").replaceChildren(...contents.questions.map(() => new Option()));
  const views = ["Answers to mark by hand", ...contents.students];
  $("student").replaceChildren(...views.map((text) => new Option(text)));
  const all = [...screens("hand"), ...screens("all")];
  return (all.find((each) => `#${each.id}` === location.hash) ?? firstOf(all)).id;
}

go(start, { afresh: true });
