import { readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { app, protocol, session } from 'electron';

const SCHEME = 'dogear';
export const APP_ORIGIN = `${SCHEME}://app`;

const CONTENT_POLICY = [
  "default-src 'none'",
  "font-src 'self'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const MEDIA_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript'],
  ['.css', 'text/css'],
  ['.svg', 'image/svg+xml'],
  ['.woff2', 'font/woff2'],
]);

/** The window gets an origin of its own, since `file:` pages may read other files. Call before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
}

/** Read at once, since during a launch each turn of the event loop waits behind the window's own work. */
function contentsOf(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

export function serveRenderer(folder: string): void {
  // Not its successor, `protocol.handle`, which has Node load all of `fetch` and so slows every launch.
  protocol.registerBufferProtocol(SCHEME, (request, answer) => {
    // The URL parser has resolved every "..", and nothing is decoded afterwards.
    const { host, pathname } = new URL(request.url);
    const type = MEDIA_TYPES.get(extname(pathname));
    const data = host === 'app' && type ? contentsOf(join(folder, pathname)) : undefined;
    if (!type || !data) answer({ statusCode: 404, data: Buffer.alloc(0) });
    else answer({ data, headers: { 'content-type': type, 'content-security-policy': CONTENT_POLICY } });
  });
}

/** macOS has a checker of its own. Elsewhere Chromium downloads a dictionary, so it waits to be asked for. */
export function setSpellCheck(asked: boolean): void {
  if (process.platform === 'darwin') return;
  const { defaultSession } = session;
  const locale = app.getLocale();
  const language = [locale, locale.slice(0, 2)].find((tag) =>
    defaultSession.availableSpellCheckerLanguages.includes(tag),
  );
  defaultSession.setSpellCheckerEnabled(asked);
  defaultSession.setSpellCheckerLanguages(asked ? [language ?? 'en-US'] : []);
}

export function lockDown(): void {
  const { defaultSession } = session;
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  defaultSession.setPermissionCheckHandler(() => false);
  setSpellCheck(false);
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => {
      const reloading = event.isMainFrame && event.url === contents.getURL();
      if (!reloading) event.preventDefault();
    });
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}
