/** For whatever the first screen can do without. */
export function onceDrawn(): Promise<unknown> {
  return new Promise((resolve) => requestIdleCallback(resolve, { timeout: 500 }));
}
