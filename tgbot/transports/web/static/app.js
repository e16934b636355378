// Fetches the screen, waits for it to change, and sends taps. The server decides the rest.
"use strict";

(() => {
  const OFFLINE = "Нет связи. Подключаюсь…";
  const UNSURE = "Нет связи, и нажатие могло не дойти. Проверьте в журнале или в чате.";
  const DOUBLE_TAP_MS = 450;
  const DOUBLE_TAP_PX = 24;
  const TAP_TRIES = 4;
  const POLL_MS = 40_000; // the server answers a waiting request sooner than this
  const ANSWER_MS = 15_000;
  const [app, gate, link, clash] = ["app", "gate", "link", "clash"].map((id) =>
    document.getElementById(id),
  );
  const unique = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
  const page = unique();
  const scrolls = new Map();
  const waiting = []; // taps in their order; the first is on its way
  let shown = { where: "", back: null };
  let wanted = "";
  let following = new AbortController();
  let lastClick = null;

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const openPanel = () => app.querySelector(".panel");

  // Throws if the network or a proxy fails. Only an answer of ours has a build's mark.
  async function ask(path, limit, options = {}) {
    const own = new AbortController();
    const stop = () => own.abort();
    const timer = setTimeout(stop, limit);
    options.signal?.addEventListener("abort", stop);
    try {
      const headers = { Authorization: `tma ${telegram.proof}` };
      const response = await fetch(path, { ...options, headers, signal: own.signal });
      const build = response.headers.get("X-Prival");
      if (!build || response.status === 500) throw new Error(response.statusText);
      const body = response.status === 204 ? {} : await response.json();
      return { status: response.status, build, ...body };
    } finally {
      clearTimeout(timer);
      options.signal?.removeEventListener("abort", stop);
    }
  }

  // Shows this place at once, and again after each change, until another place is wanted.
  async function follow(where, version = "") {
    following.abort();
    const { signal } = (following = new AbortController());
    wanted = where;
    for (let failures = 0; !signal.aborted; ) {
      const query = `${wanted}&page=${page}&version=${version}`;
      const answer = await ask(`page?${query}`, version ? POLL_MS : ANSWER_MS, { signal }).catch(
        () => ({ text: OFFLINE }),
      );
      if (signal.aborted) return;
      if ([400, 401, 403].includes(answer.status)) return turnAway(answer.text);
      if (answer.build && answer.build !== document.documentElement.dataset.build && shown.html) {
        return location.reload();
      }
      link.hidden = !answer.text;
      if (answer.text) {
        link.textContent = answer.text;
        version = "";
        await pause(answer.status === 429 ? 10_000 : Math.min(250 * 2 ** failures++, 2000));
      } else if (answer.html) {
        [version, failures] = [answer.version, 0];
        show(answer);
      }
    }
  }

  function turnAway(text) {
    following.abort();
    app.replaceChildren();
    document.getElementById("gate-text").textContent = text;
    [gate.hidden, link.hidden, clash.hidden] = [false, true, true];
    toast.hide();
    telegram.showBack(false);
  }

  function show(answer) {
    const [screen, panel] = [app.querySelector("main"), openPanel()];
    if (screen) scrolls.set(screen.id, scrollY);
    const fresh = document.createElement("template");
    fresh.innerHTML = answer.html;
    morph(app, fresh.content);
    drafts.restoreAll(app);
    if (!screen?.isConnected) scrollTo(0, scrolls.get(app.querySelector("main").id) || 0);
    if (panel !== openPanel()) {
      drafts.abandon(panel);
      openPanel()?.focus({ preventScroll: true });
    }
    [wanted, gate.hidden] = [answer.where, true];
    settle(answer);
  }

  function settle(place) {
    shown = place;
    document.documentElement.classList.toggle("covered", Boolean(openPanel()));
    toast.place();
    telegram.showBack(place.back !== null);
  }

  // A panel closes at once, so that a dead connection cannot hold anyone in it.
  function back() {
    if (!clash.hidden) {
      clash.hidden = true;
      return telegram.showBack(shown.back !== null);
    }
    if (shown.back === null) return;
    const where = shown.back;
    toast.hide();
    if (openPanel()) {
      drafts.abandon(openPanel());
      app.querySelectorAll(".panel, #shade").forEach((node) => node.remove());
      app.querySelectorAll("[inert]").forEach((node) => node.removeAttribute("inert"));
      settle({ ...shown, where, back: null });
    }
    follow(where);
  }

  // Sending it again is safe: the server counts one id once, and repeats its answer.
  async function send(body) {
    for (let tries = 1; tries <= TAP_TRIES; tries++) {
      try {
        return await ask("tap", ANSWER_MS, { method: "POST", body });
      } catch {
        await pause(500 * tries);
      }
    }
    return { text: UNSURE };
  }

  function tap(button) {
    const { form, dataset } = button;
    if (waiting.length && !("repeats" in dataset)) return;
    if (form && !form.reportValidity()) return;
    const overtaken = drafts.overtaken(form);
    if (overtaken) return askWhose(overtaken, button);
    const fields = drafts.valuesOf(form);
    const sent = { id: unique(), control: dataset.tap, where: shown.where, fields };
    if (waiting.push({ button, form, sent, go: dataset.go }) === 1) sendWaiting();
  }

  async function sendWaiting() {
    while (waiting.length) {
      const { button, form, sent, go } = waiting[0];
      button.setAttribute("aria-busy", "true");
      const answer = await send(JSON.stringify({ ...sent, go }));
      button.removeAttribute("aria-busy");
      waiting.splice(0, answer.done ? 1 : Infinity);
      if ([401, 403].includes(answer.status)) return turnAway(answer.text);
      telegram.buzz(answer.done ? "success" : "error");
      if (answer.done && !answer.looked) drafts.sent(form);
      const stayed = answer.page && wanted === sent.where;
      if (stayed) show(answer.page);
      follow(wanted, stayed ? answer.page.version : "");
      const output = answer.looked && form?.querySelector("output");
      if (!output) toast.say(answer, button);
      else if (JSON.stringify(drafts.valuesOf(form)) === JSON.stringify(sent.fields)) {
        output.innerHTML = answer.html;
      }
    }
  }

  function askWhose(field, button) {
    const [theirs, mine] = [field.defaultValue, field.value];
    clash.querySelector(".prose").textContent = theirs || "(пусто)";
    clash.hidden = false;
    telegram.showBack(true);
    clash.onclick = ({ target }) => {
      const { keep } = target.dataset;
      if (!keep) return;
      clash.hidden = true;
      telegram.showBack(shown.back !== null);
      if (keep === "theirs") return drafts.abandon(field.form);
      if (field.defaultValue !== theirs) return askWhose(field, button);
      drafts.rebase(field, keep === "both" ? `${theirs}\n${mine}`.trim() : mine);
      if (keep === "both") field.focus();
      else tap(button);
    };
  }

  function step(button) {
    const field = button.parentElement.querySelector("input");
    const value = Math.round(Number(field.value)) + Number(button.dataset.step);
    field.value = Math.min(Math.max(value, field.min), field.max) || (field.required ? 0 : "");
    drafts.remember(field);
  }

  // Enter sends a line of text only where there is nothing to choose between.
  function enter(field) {
    const buttons = field.form.querySelectorAll("[data-tap], [data-asks]");
    if (field.type !== "text" || buttons.length !== 1) field.blur();
    else if (buttons[0].dataset.tap) tap(buttons[0]);
    else lead(buttons[0]);
  }

  function lead({ dataset, form }) {
    if (!("asks" in dataset)) return follow(dataset.go);
    if (form.reportValidity()) follow(dataset.go + encodeURIComponent(form.querySelector("input").value));
  }

  // The second half of a double tap may land on a page that the first has changed already.
  function isEcho({ timeStamp, clientX, clientY, detail: byPointer }, control) {
    if (!byPointer || !lastClick || timeStamp - lastClick.timeStamp > DOUBLE_TAP_MS) return false;
    if ("repeats" in control.dataset && control.dataset.tap === lastClick.tap) return false;
    return Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) < DOUBLE_TAP_PX;
  }

  addEventListener("click", (event) => {
    const control = event.target.closest("[data-tap], [data-go], [data-step], [data-back]");
    if (!control) return;
    if (control.dataset.step) return step(control);
    if (isEcho(event, control)) return;
    const { timeStamp, clientX, clientY } = event;
    lastClick = { timeStamp, clientX, clientY, tap: control.dataset.tap };
    if (control.dataset.tap) return tap(control);
    if ("back" in control.dataset) return back();
    toast.hide();
    lead(control);
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape") back();
    if (event.key === "Enter" && event.target.matches("input") && !event.isComposing) {
      event.preventDefault();
      enter(event.target);
    }
  });
  // Some phone keyboards send no key, and submit the form.
  addEventListener("submit", (event) => {
    event.preventDefault();
    if (document.activeElement.matches("input")) enter(document.activeElement);
  });
  addEventListener("input", (event) => drafts.remember(event.target));
  addEventListener("back", back);
  addEventListener("resize", toast.place);
  addEventListener("hashchange", () => location.reload());
  addEventListener("online", () => follow(wanted));
  // What a page shows counts as seen, so one in the background asks for nothing.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) following.abort();
    else follow(wanted);
  });
  follow("");
})();
