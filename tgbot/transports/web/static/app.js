// Fetches the screen, waits for the game to change, and sends taps. The server decides the rest.
"use strict";

(() => {
  const OFFLINE = "Нет связи. Подключаюсь…";
  const UNSURE = "Нет связи, и нажатие могло не дойти. Проверьте в журнале или в чате.";
  const DOUBLE_TAP_MS = 450;
  const DOUBLE_TAP_PX = 24;
  const TAP_TRIES = 4;
  const POLL_MS = 40_000; // the server answers a waiting request sooner than this
  const ANSWER_MS = 15_000;
  const [app, gate, link, toast] = ["app", "gate", "link", "toast"].map((id) =>
    document.getElementById(id),
  );
  const page = Math.random().toString(36).slice(2);
  const drafts = new Map(); // what is typed or ticked and not yet sent, by the field's id
  const scrolls = new Map();
  let shown = { where: "", back: null, version: "" };
  let wanted = "";
  let following = new AbortController();
  let tapping = false;
  let lastClick = null;
  let toastTimer = 0;

  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const screenOf = (where) => ["screen", "who"].map((k) => new URLSearchParams(where).get(k));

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
  async function follow(where) {
    following.abort();
    const { signal } = (following = new AbortController());
    wanted = where;
    for (let version = "", failures = 0; !signal.aborted; ) {
      const query = `${wanted}&page=${page}&version=${version}`;
      const answer = await ask(`page?${query}`, version ? POLL_MS : ANSWER_MS, { signal }).catch(
        () => ({ text: OFFLINE }),
      );
      if (signal.aborted) return;
      if ([400, 401, 403].includes(answer.status)) return turnAway(answer.text);
      if (answer.build && answer.build !== document.documentElement.dataset.build && shown.version) {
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
    gate.hidden = false;
    toast.hidden = link.hidden = true;
    telegram.showBack(false);
  }

  function show(answer) {
    const [from, to] = [shown.where, answer.where].map((where) => screenOf(where).join());
    const hadPanel = app.querySelector(".panel");
    if (from !== to) scrolls.set(from, scrollY);
    const fresh = document.createElement("template");
    fresh.innerHTML = answer.html;
    morph(app, fresh.content);
    app.querySelectorAll("input, textarea").forEach(restore);
    if (screenOf(shown.where)[0] !== screenOf(answer.where)[0]) scrollTo(0, scrolls.get(to) || 0);
    const panel = app.querySelector(".panel");
    if (panel !== hadPanel) panel?.focus({ preventScroll: true });
    document.documentElement.classList.toggle("covered", Boolean(panel));
    [shown, wanted, gate.hidden] = [answer, answer.where, true];
    telegram.showBack(answer.back !== null);
  }

  const isTick = (field) => field.type === "checkbox" || field.type === "radio";

  function restore(field) {
    const draft = drafts.get(field.id);
    if (isTick(field)) field.checked = draft ?? field.defaultChecked;
    else if (field.value !== (draft ?? field.defaultValue) && !field.validity.badInput) {
      field.value = draft ?? field.defaultValue;
    }
  }

  function remember(field) {
    const kin = field.type === "radio" ? field.form.querySelectorAll("[type=radio]") : [field];
    for (const each of kin) drafts.set(each.id, isTick(each) ? each.checked : each.value);
    field.form.querySelector("output")?.replaceChildren();
  }

  // Several values of one name are a list, as they would be typed: «2 #goblin, 1 #orc».
  function fieldsOf(form) {
    const lists = {};
    for (const field of form?.querySelectorAll("[name]") ?? []) {
      const list = (lists[field.name] ??= []);
      if (field.dataset.of) {
        if (field.value > 0) list.push(`${Number(field.value)} ${field.dataset.of}`);
      } else if (field.checked || !isTick(field)) list.push(field.value);
    }
    return Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.join(", ")]));
  }

  function say({ html, text, done }) {
    if (html) toast.innerHTML = html;
    else toast.textContent = text;
    toast.className = done ? "" : "refused";
    toast.hidden = false;
    clearTimeout(toastTimer);
    if (!toast.querySelector("button")) {
      const reading = Math.min(3000 + 40 * toast.textContent.length, 12_000);
      toastTimer = setTimeout(() => (toast.hidden = true), reading);
    }
  }

  // Sending it again is safe: the server counts one button on one version of the page once.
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

  async function tap(button) {
    const { form } = button;
    if (tapping || (form && !form.reportValidity())) return;
    const { tap: sealed, go } = button.dataset;
    const [from, sent] = [wanted, [...(form?.querySelectorAll("[name]") ?? [])].map((f) => f.id)];
    tapping = true;
    button.setAttribute("aria-busy", "true");
    const body = JSON.stringify({ tap: sealed, version: shown.version, fields: fieldsOf(form) });
    const answer = await send(body);
    button.removeAttribute("aria-busy");
    tapping = false;
    if ([401, 403].includes(answer.status)) return turnAway(answer.text);
    telegram.buzz(answer.done ? "success" : "error");
    const output = answer.aside && answer.done && form?.querySelector("output");
    if (output) output.innerHTML = answer.html;
    else say(answer);
    const finished = answer.done && !answer.aside;
    if (finished) sent.forEach((id) => drafts.delete(id));
    follow(finished && go && wanted === from ? go : wanted);
  }

  function step(button) {
    const field = button.parentElement.querySelector("input");
    const value = Math.round(Number(field.value)) + Number(button.dataset.step);
    field.value = Math.min(Math.max(value, field.min), field.max) || "";
    remember(field);
  }

  function back() {
    if (shown.back !== null) follow(shown.back);
  }

  // The second half of a double tap may land on a page that the first has changed already.
  function isEcho({ timeStamp, clientX, clientY }) {
    if (!lastClick || timeStamp - lastClick.timeStamp > DOUBLE_TAP_MS) return false;
    return Math.hypot(clientX - lastClick.clientX, clientY - lastClick.clientY) < DOUBLE_TAP_PX;
  }

  addEventListener("click", (event) => {
    const control = event.target.closest("[data-tap], [data-go], [data-step]");
    if (toast.contains(event.target) && !control) toast.hidden = true;
    if (!control) return;
    event.preventDefault();
    if (control.dataset.step) return step(control);
    if (isEcho(event)) return;
    lastClick = event;
    if (control.dataset.tap) return tap(control);
    toast.hidden = true;
    follow(control.dataset.go);
  });
  addEventListener("submit", (event) => event.preventDefault());
  addEventListener("input", (event) => remember(event.target));
  addEventListener("back", back);
  addEventListener("keydown", (event) => event.key === "Escape" && back());
  addEventListener("hashchange", () => location.reload());
  addEventListener("online", () => follow(wanted));
  // A phone freezes a page in the background, and its waiting request with it.
  document.addEventListener("visibilitychange", () => document.hidden || follow(wanted));
  follow("");
})();
