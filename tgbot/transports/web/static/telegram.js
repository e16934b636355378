// Speaks to the Telegram client around the page: launch data, theme, insets and the back button.
// Telegram's own script would do, but it loads from another host.
"use strict";

const telegram = (() => {
  const WEB_CLIENTS = ["https://web.telegram.org", "https://webk.telegram.org"];
  const root = document.documentElement;

  // A reload may lose the fragment, and storage may be forbidden in a frame.
  function remembered(name, fresh) {
    try {
      if (fresh) sessionStorage.setItem(name, fresh);
      return fresh || sessionStorage.getItem(name) || "";
    } catch {
      return fresh || "";
    }
  }

  const launch = new URLSearchParams(remembered("launch", location.hash.slice(1)));
  const [major, minor = 0] = (launch.get("tgWebAppVersion") || "0").split(".").map(Number);
  const since = (a, b) => major > a || (major === a && minor >= b);

  function post(eventType, eventData = {}) {
    if (window.TelegramWebviewProxy) {
      window.TelegramWebviewProxy.postEvent(eventType, JSON.stringify(eventData));
    } else if (window.parent !== window) {
      // The browser delivers it only if the parent is that origin.
      const message = JSON.stringify({ eventType, eventData });
      for (const origin of WEB_CLIENTS) window.parent.postMessage(message, origin);
    }
  }

  const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

  function luminance(rgb) {
    const linear = (c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4);
    const [red, green, blue] = rgb.map((channel) => linear(channel / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }

  // Telegram's own blue under white text is short of 4.5:1, so it moves away from the text's colour.
  function legible(fill, text) {
    const ink = luminance(text);
    const far = ink > 0.23 ? 0 : 255;
    for (let share = 0; ; share += 0.02) {
      const moved = fill.map((channel) => Math.round(channel + (far - channel) * share));
      const ratio = luminance(moved) / ink;
      if (Math.max(ratio, 1 / ratio) >= 4.6 || share >= 0.99) return moved;
    }
  }

  function paint(theme) {
    const colours = Object.entries(theme || {}).filter(([, value]) => /^#[\da-f]{6}$/i.test(value));
    const given = Object.fromEntries(colours);
    if (!given.bg_color) return;
    for (const name of [...root.style].filter((each) => each.startsWith("--tg-theme-"))) {
      root.style.removeProperty(name);
    }
    for (const [name, value] of colours) {
      root.style.setProperty(`--tg-theme-${name.replaceAll("_", "-")}`, value);
    }
    if (given.button_color) {
      const fill = legible(channels(given.button_color), channels(given.button_text_color ?? "#ffffff"));
      root.style.setProperty("--tg-theme-button-rgb", fill.join());
    }
    const [red, green, blue] = channels(given.bg_color);
    root.dataset.scheme = 0.299 * red + 0.587 * green + 0.114 * blue < 128 ? "dark" : "light";
    remembered("theme", JSON.stringify(given));
    if (since(6, 1) && given.secondary_bg_color) {
      post("web_app_set_header_color", { color_key: "secondary_bg_color" });
      post("web_app_set_background_color", { color: given.secondary_bg_color });
    }
  }

  function inset(prefix, sides) {
    for (const side of ["top", "bottom", "left", "right"]) {
      root.style.setProperty(`--tg-${prefix}-inset-${side}`, `${Number(sides?.[side]) || 0}px`);
    }
  }

  function receiveEvent(name, data) {
    if (name === "theme_changed") paint(data?.theme_params);
    if (name === "safe_area_changed") inset("safe-area", data);
    if (name === "content_safe_area_changed") inset("content-safe-area", data);
    if (name === "back_button_pressed") dispatchEvent(new Event("back"));
  }

  function parsed(text) {
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  }

  window.Telegram = { WebView: { receiveEvent } };
  window.TelegramGameProxy = { receiveEvent };
  addEventListener("message", ({ source, origin, data }) => {
    const event = source === window.parent && WEB_CLIENTS.includes(origin) && parsed(data);
    if (event) receiveEvent(event.eventType, event.eventData);
  });

  root.dataset.scheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  paint(parsed(launch.get("tgWebAppThemeParams") || remembered("theme")));
  post("web_app_ready");
  post("web_app_expand");
  if (since(7, 7)) post("web_app_setup_swipe_behavior", { allow_vertical_swipe: false });
  if (since(8, 0)) {
    post("web_app_request_safe_area");
    post("web_app_request_content_safe_area");
  }

  return {
    // A game in the terminal gives each person a link with a key in place of the launch data.
    proof: encodeURI(launch.get("tgWebAppData") || launch.get("key") || "").replaceAll("%25", "%"),
    showBack(visible) {
      if (since(6, 1)) post("web_app_setup_back_button", { is_visible: visible });
    },
    buzz(kind) {
      if (since(6, 1)) {
        post("web_app_trigger_haptic_feedback", { type: "notification", notification_type: kind });
      }
    },
  };
})();
