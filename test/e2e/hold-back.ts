/** Keeps the window's calls of one name from the core, until the function that it gives is called. That gives their number. */
export async function holdBack(app, name) {
  await app.electron.evaluate(({ ipcMain }, held) => {
    const [answer] = ipcMain.listeners('dogear:call');
    const waiting = [];
    ipcMain.removeAllListeners('dogear:call');
    ipcMain.on('dogear:call', (...call) => (call[2] === held ? waiting.push(call) : answer(...call)));
    globalThis.letThrough = () => {
      ipcMain.removeAllListeners('dogear:call').on('dogear:call', answer);
      for (const call of waiting) answer(...call);
      return waiting.length;
    };
  }, name);
  return () => app.electron.evaluate(() => globalThis.letThrough());
}
