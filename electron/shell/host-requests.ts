import { Readable } from 'node:stream';
import { app, net } from 'electron';
import type { HostRequest, RelayedRequest, RelayedResponse } from '../worker-link.ts';
import { keyring } from './keyring.ts';

/** `net.fetch` fails at a redirect that it may not follow, and does not say where that leads. */
function withoutFollowing({ url, init }: RelayedRequest, signal: AbortSignal): Promise<Response> {
  const { promise, resolve, reject } = Promise.withResolvers<Response>();
  const headers = Object.fromEntries(init.headers);
  const request = net.request({
    url,
    method: init.method,
    headers,
    redirect: 'manual',
    credentials: 'omit',
    cache: 'no-store',
    bypassCustomProtocolHandlers: true,
  });
  signal.addEventListener('abort', () => {
    request.abort();
    reject(signal.reason);
  });
  request.on('error', reject);
  request.on('redirect', (status, _, location) => resolve(new Response(null, { status, headers: { location } })));
  request.on('response', (answer) => {
    const { statusCode: status } = answer;
    const body = [204, 205, 304].includes(status) ? null : Readable.toWeb(answer as unknown as Readable);
    try {
      resolve(
        new Response(body as ReadableStream | null, { status, headers: answer.headers as Record<string, string> }),
      );
    } catch (error) {
      reject(error);
    }
  });
  request.end(init.body && Buffer.from(init.body));
  return promise;
}

async function relay({ url, init }: RelayedRequest, stop: AbortController): Promise<RelayedResponse> {
  await app.whenReady();
  const { signal } = stop;
  const options = {
    ...init,
    signal,
    credentials: 'omit',
    cache: 'no-store',
    bypassCustomProtocolHandlers: true,
  } as const;
  const { status, headers, body } = await (init.redirect === 'manual'
    ? withoutFollowing({ url, init }, signal)
    : net.fetch(url, options));
  const relayed = new TransformStream();
  // Cancelling Electron's stream leaves the connection open, and the model would go on generating.
  body?.pipeTo(relayed.writable).catch(() => stop.abort());
  return { status, headers: [...headers], body: body && relayed.readable };
}

export function answerHostRequest(request: HostRequest, stop: AbortController): Promise<unknown> {
  if (request.kind === 'fetch') return relay(request, stop);
  return keyring[request.kind](request.text);
}
