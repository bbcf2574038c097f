/** For whatever the first screen can do without. */
export function onceDrawn(): Promise<unknown> {
  return new Promise((resolve) => requestIdleCallback(resolve, { timeout: 500 }));
}

/** For measuring a launch. */
export function markWhenShown(name: 'usable' | 'today'): void {
  requestAnimationFrame(() => setTimeout(() => performance.mark(name)));
}
