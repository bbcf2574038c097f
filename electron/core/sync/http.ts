// Every request to the server passes here. The password goes only where the user has sent it, and answers are bounded.

import { DogearError, hasCode, messageOf } from '../../../shared/errors.ts';
import { SECOND } from '../../../shared/instants.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import { systemCode } from '../base/file-errors.ts';
import type { Host } from '../base/host.ts';

const PATIENCE = 30 * SECOND;
const LARGEST_ANSWER_BYTES = 32 * 2 ** 20;
const MOST_REDIRECTS = 5;

export interface Access {
  url: string;
  user: string;
  password: string;
  /** The origins that the user has confirmed. */
  trusted: string[];
}

/** `sync/unreachable` ends a pass, since the next request would fare no better. */
export function syncFault(wording: Wording, code: 'sync/failed' | 'sync/unreachable' = 'sync/failed'): DogearError {
  return new DogearError(code, wording);
}

function requireTrusted({ origin, protocol, hostname }: URL, access: Access): void {
  if (!/^https?:$/.test(protocol)) throw syncFault(worded('sync.badAddress'));
  const isSafe = protocol === 'https:' || /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
  if (access.trusted.includes(origin) || (isSafe && origin === new URL(access.url).origin)) return;
  throw new DogearError('sync/untrusted', worded(isSafe ? 'sync.otherOrigin' : 'sync.plainHttp', { origin }), {
    details: { origin },
  });
}

async function bodyOf({ body }: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body ?? []) {
    bytes += chunk.length;
    if (bytes > LARGEST_ANSWER_BYTES)
      throw syncFault(worded('sync.answerTooLarge', { n: LARGEST_ANSWER_BYTES / 2 ** 20 }));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export interface Answer {
  url: string;
  status: number;
  headers: Headers;
  text: string;
}

export type Send = (url: string, request: RequestInit) => Promise<Answer>;

export function sender(host: Host, access: Access, stopping: AbortSignal): Send {
  const authorization = `Basic ${Buffer.from(`${access.user}:${access.password}`).toString('base64')}`;
  const send = async (address: URL, request: RequestInit, redirects: number): Promise<Answer> => {
    requireTrusted(address, access);
    const headers = new Headers(request.headers);
    headers.set('authorization', authorization);
    const response = await host.fetch(address.href, { ...request, headers, redirect: 'manual' });
    const { status } = response;
    const text = (await bodyOf(response)).toString();
    const next =
      [301, 302, 303, 307, 308].includes(status) && URL.parse(response.headers.get('location') ?? '', address.href);
    if (next && redirects < MOST_REDIRECTS) return send(next, request, redirects + 1);
    if (status === 401) throw syncFault(worded('sync.wrongPassword'), 'sync/unreachable');
    if (status >= 500 || status === 429) throw syncFault(worded('sync.serverFailed', { status }), 'sync/unreachable');
    return { url: address.href, status, headers: response.headers, text };
  };
  return async (url, request) => {
    const timeout = new AbortController();
    const cancel = host.clock.setTimer(PATIENCE, () => timeout.abort());
    try {
      return await send(new URL(url), { ...request, signal: AbortSignal.any([stopping, timeout.signal]) }, 0);
    } catch (error) {
      if (hasCode(error, 'sync/failed', 'sync/unreachable', 'sync/untrusted')) throw error;
      const { host: server } = new URL(url);
      const cause = systemCode((error as Error).cause) ?? messageOf((error as Error).cause ?? error);
      throw syncFault(
        timeout.signal.aborted ? worded('sync.noAnswer', { server }) : worded('sync.unreachable', { server, cause }),
        'sync/unreachable',
      );
    } finally {
      cancel();
    }
  };
}
