// Python, in a thread of its own. It answers each request with `respond` of in_browser.py.
import createPyodideModule from "./pyodide.asm.js";
import { loadPyodide } from "./pyodide.js";

const MOST_BYTES = 512 * 2 ** 20;
const PAGE_BYTES = 2 ** 16;
const SIGALRM = 14;

// Past the limit Python raises MemoryError. Without one, a phone would close the tab.
let full = false;
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  full = this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES;
  if (full) throw new RangeError("no memory");
  return grow.call(this, pages);
};

// Not every host knows the type of a .wasm file, and Pyodide waits for ever if it cannot be read.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (response, imports) => {
  try {
    const headers = { "Content-Type": "application/wasm" };
    return await instantiate(new Response((await response).body, { headers }), imports);
  } catch (error) {
    postMessage({ failure: "unloaded" });
    throw error;
  }
};

// Python reads item 0 of its interrupt buffer every few steps. Another thread could write there
// only with headers that a static host does not send, so this buffer looks at the clock itself.
let deadline = Infinity;
const interrupts = {
  get 0() {
    if (performance.now() < deadline) return 0;
    deadline = Infinity;
    return SIGALRM;
  },
  set 0(_) {},
};

function alarm(seconds) {
  deadline = seconds ? performance.now() + 1000 * seconds : Infinity;
  if (seconds) postMessage({ seconds });
}

async function start(archives) {
  // The course's own code must be that of the latest build, which packed the judges.
  const download = async (name) => (await fetch(name, { cache: "no-cache" })).arrayBuffer();
  const [python, ...contents] = await Promise.all([
    loadPyodide({ createPyodideModule, indexURL: new URL(".", location).href }),
    ...archives.map(download),
  ]);
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  for (const content of contents) python.unpackArchive(content, "zip", { extractDir });
  python.runPython("import numpy, numpy.random, statistics, markdown_it");
  python.setInterruptBuffer(interrupts);
  return python.pyimport("course_eval.exercises.in_browser").respond;
}

let respond;
onmessage = async ({ data }) => {
  full = false;
  try {
    if (respond) return postMessage({ reply: JSON.parse(respond(JSON.stringify(data), alarm)) });
    respond = await start(data);
    postMessage({ reply: "ready" });
  } catch (error) {
    if (!respond) postMessage({ failure: "unloaded" });
    else if (error.type === "ModuleNotFoundError") postMessage({ failure: "lacking" });
    else postMessage({ failure: full ? "full" : "crashed" });
  }
};
