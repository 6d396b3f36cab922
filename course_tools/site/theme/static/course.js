// What every page needs: packed data, wide content by keyboard, printing, and opening at a place.
"use strict";

// The data in a file that packs.py wrote.
async function unpack(address) {
  const script = Object.assign(document.createElement("script"), { src: address });
  try {
    await new Promise((loaded, failed) => {
      Object.assign(script, { onload: loaded, onerror: failed });
      document.head.append(script);
    });
  } finally {
    script.remove();
  }
  const text = atob(script.packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).json();
}

{
  const overflow = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (target.scrollWidth > target.clientWidth || target.scrollHeight > target.clientHeight + 8) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  document.fonts.ready.then(() => {
    const wide = document.querySelectorAll(".scrolls, .table-wrapper");
    for (const element of wide) overflow.observe(element);
  });

  // What the theme leaves unsaid to a screen reader.
  for (const caption of document.querySelectorAll(".caption[role=heading]")) caption.ariaLevel = 2;
  document.querySelector(".sidebar-drawer")?.setAttribute("aria-label", "The course");
  document.querySelector(".toc-drawer")?.setAttribute("aria-label", "On this page");

  document.querySelector("button.print")?.addEventListener("click", () => {
    document.body.classList.add("formulas-only");
    print();
  });
  addEventListener("afterprint", () => document.body.classList.remove("formulas-only"));

  // A search result may lie in a folded explanation, and the exercises above it may change height.
  const showTarget = () => {
    const target = document.querySelector("article :target");
    target?.closest("details")?.setAttribute("open", "");
    target?.scrollIntoView({ behavior: "instant" });
  };
  const settling = new ResizeObserver(showTarget);
  if (location.hash && performance.getEntriesByType("navigation")[0]?.type === "navigate") {
    for (const article of document.querySelectorAll("article")) settling.observe(article);
  }
  for (const move of ["wheel", "pointerdown", "keydown"]) addEventListener(move, () => settling.disconnect());
  setTimeout(() => settling.disconnect(), 5000);
}
