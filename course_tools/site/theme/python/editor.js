// CodeMirror, set up for short Python functions. The build bundles this with its imports.
import { defaultKeymap, history, historyKeymap, indentLess, indentMore } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// Puts an editor in the place of a textarea, which goes on holding the text.
export function replace(area, { clicked }) {
  // Tab indents only for someone who is editing, so it never holds a reader who is passing through.
  let editing = clicked;
  const startEditing = () => void (editing = true);
  const submit = () => (area.form.requestSubmit(), true);
  const view = new EditorView({
    doc: area.value,
    selection: { anchor: area.selectionStart, head: area.selectionEnd },
    extensions: [
      keymap.of([
        { key: "Shift-Enter", run: submit },
        { key: "Mod-Enter", run: submit },
        { key: "Escape", run: () => void (editing = false) },
        { key: "Tab", run: (view) => editing && indentMore(view), shift: (view) => editing && indentLess(view) },
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      [python(), indentUnit.of("    "), indentOnInput(), syntaxHighlighting(classHighlighter)],
      [history(), lineNumbers(), bracketMatching(), EditorView.lineWrapping],
      EditorView.contentAttributes.of({
        "aria-label": area.ariaLabel,
        "aria-describedby": area.getAttribute("aria-describedby"),
      }),
      EditorView.domEventHandlers({ pointerdown: startEditing, blur: () => void (editing = false) }),
      EditorView.updateListener.of(({ docChanged, state }) => {
        if (!docChanged || area.value === state.doc.toString()) return;
        startEditing();
        area.value = state.doc.toString();
        area.dispatchEvent(new Event("input", { bubbles: true }));
      }),
    ],
  });
  const focused = document.activeElement === area;
  area.after(view.dom);
  if (focused) view.focus();
  area.hidden = true;
  return view;
}
