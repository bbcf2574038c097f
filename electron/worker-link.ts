// The messages between the main thread and the core's worker.

import type { Notice } from '../shared/api/notices.ts';
import type { Reply } from '../shared/api/rpc.ts';
import type { RestoreOptions, RestoreSource } from './core/backup/restore.ts';

export interface RelayedRequest {
  url: string;
  init: Pick<RequestInit, 'method' | 'redirect'> & { headers: [string, string][]; body: ArrayBuffer | undefined };
}

export interface RelayedResponse {
  status: number;
  headers: [string, string][];
  body: ReadableStream<Uint8Array> | null;
}

/** What only the main thread can do for the core: Electron's network stack, and the system's keyring. */
export type HostRequest = ({ kind: 'fetch' } & RelayedRequest) | { kind: 'seal' | 'unseal'; text: string };

export type ToWorker =
  | { type: 'call' | 'page-call'; id: number; name: string; args: unknown }
  | { type: 'host-reply'; id: number; reply: Reply }
  /** These two are answered as a call is, also when the store does not open. */
  | { type: 'stage-restore'; id: number; source: RestoreSource; options: RestoreOptions }
  | { type: 'find-backup'; id: number; checked: boolean }
  | { type: 'wake' }
  | { type: 'close' };

export type FromWorker =
  | { type: 'reply'; id: number; reply: Reply }
  | { type: 'host-request'; id: number; request: HostRequest }
  /** The store did not open at first, and does now. */
  | { type: 'mended' }
  /** The wait for the data folder is over. */
  | { type: 'owning' }
  | { type: 'host-request-cancelled'; id: number }
  | { type: 'notice'; notice: Notice };
