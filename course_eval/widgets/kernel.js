// Tells the student when Python does not answer. A widget looks the same whether it does or not.

const PATIENCE = 1500; // milliseconds
const RESTART = "choose Kernel → Restart Kernel and Run All Cells.";

// If a busy browser takes two seconds to load this file, anywidget still shows the widget, but drops
// every reply from the kernel. So replies go straight to ipywidgets' own handler, in the front ends
// where a second handler is known to replace the first: JupyterLab and Notebook 6.
function hearReplies(model) {
  const widget = model.set({}); // changes nothing, and returns the model that anywidget wraps
  if (!widget?.comm?.jsServicesComm && !widget?.comm?._msg_callback) return;
  const handle = Object.getPrototypeOf(widget.constructor).prototype._handle_comm_msg;
  if (handle) widget.comm.on_msg(handle.bind(widget));
}

function watchKernel(model, el, notice) {
  hearReplies(model);
  let timer;
  let gone = "";
  const say = (text) => {
    notice.textContent = gone || text;
    el.classList.toggle("course-eval-cut-off", notice.textContent !== "");
  };
  // JupyterLab reports a restart. A stopped server or a busy kernel is only silent.
  model.on("comm_live_update", () => {
    gone = `The kernel has restarted or stopped. To go on, ${RESTART}`;
    say(gone);
  });
  const silent = `Python has not answered. If a cell is running, wait for it. If not, ${RESTART}`;
  return {
    asked() {
      timer ??= setTimeout(say, PATIENCE, silent);
    },
    answered() {
      clearTimeout(timer);
      timer = undefined;
      say("");
    },
  };
}

// JupyterLab takes the arrows, Enter and the letters for its own shortcuts. It may still have
// Escape, and keys with a modifier, so that saving and Shift + Enter work from a control too.
function keepKeys(el) {
  el.addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
    if (!modified && event.key !== "Escape") event.stopPropagation();
  });
}

// A redrawn control takes the focus back, unless the student has gone elsewhere in the meantime.
function focusWhenShown(control) {
  const observer = new ResizeObserver(() => {
    if (!control.isConnected) return;
    observer.disconnect();
    if (document.activeElement === document.body) control.focus({ preventScroll: true });
  });
  observer.observe(control);
}

function add(parent, tag, attributes = {}, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  child.textContent = text;
  return child;
}
