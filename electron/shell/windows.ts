import { BrowserWindow, nativeTheme, type WebContents } from 'electron';
import type { Notice } from '../../shared/api/notices.ts';
import { NOTICE_CHANNEL } from '../../shared/api/rpc.ts';
import { APP_ORIGIN } from './security.ts';

export class Windows {
  readonly #preload: string;
  #main: BrowserWindow | undefined;

  constructor(preload: string) {
    this.#preload = preload;
  }

  showMain(): BrowserWindow {
    if (!this.#main) return this.#createMain();
    if (this.#main.isMinimized()) this.#main.restore();
    this.#main.show();
    return this.#main;
  }

  owns(contents: WebContents): boolean {
    return this.#main?.webContents === contents;
  }

  tell(notice: Notice): void {
    this.#main?.webContents.send(NOTICE_CHANNEL, notice);
  }

  #createMain(): BrowserWindow {
    const window = new BrowserWindow({
      title: 'Dogear',
      width: 1200,
      height: 780,
      minWidth: 720,
      minHeight: 480,
      autoHideMenuBar: true,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c1b1a' : '#ffffff',
      webPreferences: { preload: this.#preload, sandbox: true, contextIsolation: true, spellcheck: false },
    });
    window.on('closed', () => {
      this.#main = undefined;
    });
    void window.loadURL(`${APP_ORIGIN}/index.html`);
    this.#main = window;
    return window;
  }
}
