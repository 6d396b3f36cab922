// Starts Python in a worker when it is first wanted, and replaces a worker that stops answering.
"use strict";

const PYTHON_FAILURES = {
  stuck: "Your code was stopped, because it took too long. Look for a loop that never ends, or a huge number.",
  full: "Your code was stopped, because it ran out of memory. Look for a list or a text that never stops growing.",
  crashed: 'Python broke down while it ran your code. If it does so again, <a href="notebooks.html">use the notebook</a>.',
  unloaded: 'Python did not load. Check your connection and try again, or <a href="notebooks.html">use the notebook</a>.',
};

const python = {
  queue: Promise.resolve(),

  // The archives that the worker unpacks, or null if the site was built without Python.
  archives() {
    return (this.listed ??= unpack("data/python.js"));
  },

  start() {
    this.started ??= this.archives()
      .then((archives) => {
        this.worker = new Worker("python/worker.js", { type: "module" });
        return this.exchange(archives, "unloaded");
      })
      .then(() => (this.ready = true));
    return this.started;
  },

  // The reply of `respond` in in_browser.py. A failure is "lacking", or a key of PYTHON_FAILURES.
  ask(request) {
    const reply = this.queue.then(() => this.start()).then(() => this.exchange(request, "crashed"));
    this.queue = reply.catch(() => {});
    return reply;
  },

  exchange(message, ifBroken) {
    return new Promise((resolve, reject) => {
      let watch;
      const fail = (failure) => {
        clearTimeout(watch);
        reject(failure);
        if (failure === "lacking") return;
        this.worker.terminate();
        this.started = this.ready = undefined;
        if (failure !== "unloaded") this.start().catch(() => {});
      };
      this.worker.onerror = () => fail(ifBroken);
      this.worker.onmessage = ({ data: { seconds, failure, reply } }) => {
        clearTimeout(watch);
        // Python stops itself after those seconds, unless it is inside one step, such as 9**9**9.
        if (seconds) watch = setTimeout(fail, 3000 * seconds, "stuck");
        else if (failure) fail(failure);
        else resolve(reply);
      };
      this.worker.postMessage(message);
    });
  },
};
