/**
 * Keeps the keys pressed inside `root` from the notebook around it, where x cuts a cell and r makes it raw.
 * Shift+Enter and shortcuts with Ctrl, Cmd or Alt still reach the notebook, unless something inside used them.
 */
export function guardKeys(root: HTMLElement): void {
  // A click on a label or a gap would otherwise give the focus to the cell.
  root.tabIndex = -1;
  root.style.outline = "none";
  root.addEventListener("keydown", (event) => {
    if (event.defaultPrevented || !isShortcut(event)) event.stopPropagation();
  });
}

export function isShortcut({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey || altKey || (shiftKey && key === "Enter");
}
