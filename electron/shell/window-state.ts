import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, type BrowserWindow, type Rectangle, screen } from 'electron';

const USUAL_SIZE = { width: 1200, height: 780 };

function path(): string {
  return join(app.getPath('userData'), 'window-state.json');
}

/** As the window was left, moved and shrunk to fit if the screens have changed since. */
export function rememberedState(): { bounds: Partial<Rectangle>; maximized: boolean } {
  try {
    const { bounds, maximized } = JSON.parse(readFileSync(path(), 'utf8'));
    const area = screen.getDisplayMatching(bounds).workArea;
    const width = Math.min(bounds.width, area.width);
    const height = Math.min(bounds.height, area.height);
    const x = Math.max(area.x, Math.min(bounds.x, area.x + area.width - width));
    const y = Math.max(area.y, Math.min(bounds.y, area.y + area.height - height));
    return { bounds: { x, y, width, height }, maximized: maximized === true };
  } catch {
    return { bounds: USUAL_SIZE, maximized: false };
  }
}

export function rememberState(window: BrowserWindow): void {
  try {
    writeFileSync(path(), JSON.stringify({ bounds: window.getNormalBounds(), maximized: window.isMaximized() }));
  } catch (error) {
    console.error(error);
  }
}
