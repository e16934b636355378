// The answer to a tap. It keeps clear of an open panel, and of the button that was tapped.
"use strict";

const toast = (() => {
  const box = document.getElementById("toast");
  let timer = 0;

  function place() {
    const panel = document.querySelector(".panel");
    const { style } = document.documentElement;
    style.setProperty("--above-panel", `${panel?.offsetTop ?? 0}px`);
    style.setProperty("--toast", `${panel ? 0 : box.offsetHeight}px`);
  }

  function open(kind, ...nodes) {
    clearTimeout(timer);
    box.replaceChildren(...nodes);
    [box.className, box.hidden] = [kind, false];
    place();
  }

  function hide() {
    box.hidden = true;
  }

  function say({ html, text, done }, tapped) {
    const words = document.createElement("div");
    if (html) words.innerHTML = html;
    else words.textContent = text;
    open(done ? "" : "refused", words);
    if (tapped?.closest("main:not([inert])")) tapped.scrollIntoView({ block: "nearest" });
    timer = setTimeout(hide, Math.min(3000 + 40 * box.textContent.length, 12_000));
  }

  box.addEventListener("click", hide);
  return { say, hide, place };
})();
