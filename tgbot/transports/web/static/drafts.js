// What is typed or ticked and not yet sent. It outlasts the page's updates.
"use strict";

const drafts = (() => {
  const kept = new Map(); // by the field's id: its value, and the text that the typing began from
  const isTick = (field) => field.type === "checkbox" || field.type === "radio";
  const fieldsIn = (node) => [...(node?.querySelectorAll("[name]") ?? [])];

  function restore(field) {
    const draft = kept.get(field.id)?.value;
    if (isTick(field)) field.checked = draft ?? field.defaultChecked;
    else if (field.value !== (draft ?? field.defaultValue) && !field.validity.badInput) {
      field.value = draft ?? field.defaultValue;
    }
  }

  function remember(field) {
    for (const each of fieldsIn(field.form).filter(({ name }) => name === field.name)) {
      const base = kept.get(each.id)?.base ?? each.defaultValue;
      kept.set(each.id, { value: isTick(each) ? each.checked : each.value, base });
    }
    field.form.querySelector("output")?.replaceChildren();
  }

  function forget(fields) {
    for (const field of fields) {
      kept.delete(field.id);
      restore(field);
    }
  }

  return {
    remember,
    restoreAll: (node) => fieldsIn(node).forEach(restore),
    abandon: (node) => forget(fieldsIn(node)),
    // Ticks stay, so that a second award goes to the same heroes.
    sent: (form) => forget(fieldsIn(form).filter((field) => !isTick(field))),
    // A field whose stored text someone has changed since the typing began.
    overtaken: (form) =>
      fieldsIn(form).find(({ id, type, value, defaultValue }) => {
        const typed = type.startsWith("text") && kept.has(id);
        return typed && ![kept.get(id).base, value].includes(defaultValue);
      }),
    rebase(field, value) {
      kept.set(field.id, { value, base: field.defaultValue });
      restore(field);
    },
    // Several values of one name are joined by commas, and a counted one is repeated.
    valuesOf(form) {
      const lists = {};
      for (const field of fieldsIn(form)) {
        const list = (lists[field.name] ??= []);
        if (field.dataset.of) list.push(...Array(Number(field.value)).fill(field.dataset.of));
        else if (field.checked || !isTick(field)) list.push(field.value);
      }
      return Object.fromEntries(Object.entries(lists).map(([name, list]) => [name, list.join()]));
    },
  };
})();
