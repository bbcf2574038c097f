import { app, net } from 'electron';
import type { Vault } from '../core/host.ts';
import type { Errand, RelayedRequest, RelayedResponse } from '../worker-link.ts';

async function relay({ url, init }: RelayedRequest, signal: AbortSignal): Promise<RelayedResponse> {
  await app.whenReady();
  const options = {
    ...init,
    signal,
    credentials: 'omit',
    cache: 'no-store',
    bypassCustomProtocolHandlers: true,
  } as const;
  const { status, headers, body } = await net.fetch(url, options);
  return { status, headers: [...headers], body };
}

export function runErrand(errand: Errand, vault: Vault, signal: AbortSignal): Promise<unknown> {
  if (errand.kind === 'fetch') return relay(errand, signal);
  return errand.kind === 'get-secret' ? vault.get(errand.name) : vault.set(errand.name, errand.secret);
}
