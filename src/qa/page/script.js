// The sliders, the filter and the copy buttons of a report. The page holds this text inline, so it imports nothing.

/**
 * The elements that match a selector and are of some class.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
function all(selector, type) {
  return [...document.querySelectorAll(selector)].flatMap((element) => (element instanceof type ? [element] : []));
}

/**
 * Runs `apply` whenever a control changes, and once now, because a browser may restore a control's last value.
 * @param {HTMLElement[]} controls
 * @param {() => void} apply
 */
function follow(controls, apply) {
  controls.forEach((control) => control.addEventListener("input", apply));
  apply();
}

for (const slider of all(".wipe input", HTMLInputElement)) {
  follow([slider], () => slider.parentElement?.style.setProperty("--at", `${slider.value}%`));
}

for (const altitude of all("#altitude", HTMLInputElement)) {
  const targets = all("#target", HTMLSelectElement);
  follow([altitude, ...targets], () => {
    const shown = `${targets[0]?.value ?? 0}/${altitude.value}`;
    for (const part of all("[data-layer]", HTMLElement)) {
      part.hidden = part.dataset.layer !== shown;
    }
    altitude.ariaValueText = document.querySelector("output:not([hidden])")?.textContent ?? null;
  });
}

for (const zoom of all("#zoom", HTMLInputElement)) {
  for (const frame of all(".frame", HTMLElement)) {
    follow([zoom], () => {
      const across = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
      const down = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
      frame.style.setProperty("--zoom", String(2 ** zoom.valueAsNumber));
      frame.scrollTo(across * frame.scrollWidth - frame.clientWidth / 2, down * frame.scrollHeight - frame.clientHeight / 2);
    });
  }
}

for (const topic of all("#filter input", HTMLInputElement)) {
  follow([topic], () => {
    for (const part of all("[data-topic]", HTMLElement).filter((part) => part.dataset.topic === topic.value)) {
      part.hidden = !topic.checked;
    }
  });
}

for (const button of all(".command button", HTMLButtonElement)) {
  button.addEventListener("click", async () => {
    const code = button.previousElementSibling;
    if (!code) return;
    // The command stays selected, for a browser that refuses the clipboard.
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent ?? "");
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected";
    }
  });
}
