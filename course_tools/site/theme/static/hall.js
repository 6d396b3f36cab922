// The keys of the full-screen view. They work wherever the focus is.
"use strict";

{
  const { sliders } = document.querySelector("div.sliders");
  const nav = document.querySelector("nav");
  const orders = JSON.parse(nav.dataset.orders);
  const asked = new URLSearchParams(location.search).get("lecture");
  const lecture = Object.hasOwn(orders, asked) ? asked : Object.keys(orders)[0];
  const [title, names] = orders[lecture];
  const place = names.indexOf(sliders.box.id);
  nav.querySelector(".place").textContent = `${title}: ${place + 1} of ${names.length}`;
  const [previous, next] = nav.querySelectorAll("[rel]");
  for (const [link, name] of [[previous, names[place - 1]], [next, names[place + 1]]]) {
    if (name) Object.assign(link, { href: `${name}.html?lecture=${lecture}`, hidden: false });
  }

  // The sliders stay where they were left, for as long as the tab is open. A link may set them.
  const key = `course-eval:${sliders.packs[0]}`;
  const linked = new URLSearchParams(location.search).get("at");
  if (linked) history.replaceState(null, "", `?lecture=${lecture}`);
  try {
    const keep = () => sessionStorage.setItem(key, sliders.position);
    if (linked) sliders.moveTo(linked);
    else sliders.moveTo(sessionStorage.getItem(key) ?? sliders.position);
    keep();
    sliders.box.addEventListener("moved", keep);
  } catch {
    // The browser refuses to store anything.
  }
  nav.querySelector(".reset").addEventListener("click", () => sliders.reset());

  let chosen = 0;
  const choose = (number) => {
    chosen = (number + sliders.inputs.length) % sliders.inputs.length;
    sliders.inputs.forEach((input, i) => input.parentNode.classList.toggle("chosen", i === chosen));
    sliders.inputs[chosen].focus({ preventScroll: true });
  };
  sliders.inputs.forEach((input, i) => input.addEventListener("focus", () => choose(i)));
  choose(0);
  sliders.loadAll();

  // A browser leaves full screen when it opens another page. So the next slider opens in a frame
  // over this page, and says where it is, for when full screen ends.
  const framed = window !== parent;
  let frame, address;
  const fill = () => {
    if (framed) parent.postMessage({ leave: true }, "*");
    else if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  };
  if (framed) parent.postMessage({ address: location.href }, "*");
  addEventListener("message", ({ source, data }) => {
    if (!frame || source !== frame.contentWindow) return;
    if (data.leave) fill();
    else address = data.address;
    frame.focus();
  });
  document.addEventListener("fullscreenchange", () => {
    // The event for entering full screen may come after the frame has opened.
    if (frame && !document.fullscreenElement) location.assign(address);
  });
  for (const link of [previous, next]) {
    link.addEventListener("click", (event) => {
      if (!document.fullscreenElement || !link.href) return;
      event.preventDefault();
      address = link.href;
      frame = Object.assign(document.createElement("iframe"), { src: address, title: "Slider" });
      document.body.replaceChildren(frame);
    });
  }
  nav.querySelector(".fill").addEventListener("click", fill);
  nav.querySelector(".fill").hidden = !document.fullscreenEnabled;

  addEventListener("keydown", (event) => {
    const steps = event.shiftKey ? 10 : 1;
    const action = {
      arrowleft: () => sliders.step(sliders.inputs[chosen], -steps),
      arrowright: () => sliders.step(sliders.inputs[chosen], steps),
      arrowup: () => choose(chosen - 1),
      arrowdown: () => choose(chosen + 1),
      pageup: () => previous.click(),
      pagedown: () => next.click(),
      f: fill,
      r: () => sliders.reset(),
    }[event.key.toLowerCase()];
    if (action && !(event.altKey || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      action();
    }
  });
}
