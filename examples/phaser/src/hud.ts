// The page's text and buttons. They are HTML, so they stay sharp and do not zoom with the camera.

export type Button = "up" | "down" | "taxi" | "wait";

const NOTICE_MILLISECONDS = 4000;
let noticeTimer = 0;

export function element(id: string): HTMLElement {
  const found = document.getElementById(id);
  if (!found) throw new Error(`index.html has no #${id}`);
  return found;
}

function setText(target: Element | null, text: string): void {
  if (target && target.textContent !== text) target.textContent = text;
}

export function show(id: "task" | "detail" | "score" | "status", text: string): void {
  setText(element(id), text);
}

export function label(button: Button, text: string, isUseful = true): void {
  setText(element(button).lastElementChild, text);
  element(button).classList.toggle("idle", !isUseful);
}

/** Degrees clockwise from north. */
export function point(heading: number): void {
  element("arrow").style.rotate = `${Math.round(heading)}deg`;
}

/** One that `stays` does so until the next. */
export function notify(text: string, stays = false): void {
  setText(element("notice"), text);
  clearTimeout(noticeTimer);
  if (!stays) noticeTimer = window.setTimeout(() => setText(element("notice"), ""), NOTICE_MILLISECONDS);
}
