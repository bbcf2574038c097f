import { DogearError } from '../../../../shared/errors.ts';
import { SECOND } from '../../../../shared/instants.ts';
import { isObject } from '../../../../shared/json.ts';
import { type Wording, worded } from '../../../../shared/locales/wording.ts';
import { excerpt } from '../../../../shared/text.ts';
import type { Host } from '../../base/host.ts';

const PATIENCE = 10 * SECOND;
const LARGEST_ANSWER = 8 * 2 ** 20;
const DELAY_TOO_LONG = 40006;

export interface Button {
  action: 'http';
  label: string;
  url: string;
  body: string;
  clear: true;
}

export interface Publication {
  topic: string;
  sequence_id?: string;
  title?: string;
  message: string;
  priority?: number;
  tags?: string[];
  delay?: string;
  actions?: Button[];
}

/** A message or a withdrawal, as the server lists it. Times are in seconds. */
export interface Listed {
  id: string;
  event: string;
  topic: string;
  time: number;
  expires?: number;
  sequence_id?: string;
  message?: unknown;
}

/** It never names the topic. With a status below 500, the server certainly did nothing. */
export class ServerFault extends DogearError {
  readonly status: number | undefined;
  readonly isTooFarAhead: boolean;

  constructor(wording: Wording, status?: number, ntfyCode?: unknown) {
    super('phone/failed', wording);
    this.status = status;
    this.isTooFarAhead = ntfyCode === DELAY_TOO_LONG;
  }

  get isRefusal(): boolean {
    return this.status !== undefined && this.status < 500;
  }
}

function objectIn(text: string): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

async function textOf({ body }: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > LARGEST_ANSWER) throw new ServerFault(worded('phone.answerTooLarge'));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

/** The requests that Dogear makes of an ntfy server. */
export class Ntfy {
  /** How far the server's clock is ahead of this one. It is the server's that decides whether a message has rung. */
  skew = 0;
  readonly #host: Host;
  readonly #server: string;
  readonly #token: string | null;
  readonly #signal: AbortSignal;
  readonly #name: { host: string };

  constructor(host: Host, server: string, token: string | null, signal: AbortSignal) {
    this.#host = host;
    this.#server = server;
    this.#token = token;
    this.#signal = signal;
    this.#name = { host: new URL(server).host };
  }

  now(): number {
    return this.#host.clock.now() + this.skew;
  }

  async publish(publication: Publication): Promise<Listed> {
    const listed = this.#listed(await this.#request('POST', '', JSON.stringify(publication)));
    if (listed.sequence_id !== publication.sequence_id) throw new ServerFault(worded('phone.oldServer', this.#name));
    return listed;
  }

  /** The server says yes to any id, so only a later listing confirms it. */
  async withdraw(topic: string, sequenceId: string): Promise<void> {
    await this.#request('DELETE', `${topic}/${sequenceId}`);
  }

  /** What has rung and is still kept, and what is to come. */
  async list(topics: string[], tag?: string): Promise<Listed[]> {
    const text = await this.#request('GET', `${topics}/json?poll=1&sched=1&since=all${tag ? `&tags=${tag}` : ''}`);
    return text.split('\n').flatMap((line) => (line.trim() ? this.#listed(line) : []));
  }

  async messagesADay(): Promise<number | undefined> {
    const { limits } = objectIn(await this.#request('GET', 'v1/account').catch(() => ''));
    return isObject(limits) && typeof limits.messages === 'number' && limits.messages > 0 ? limits.messages : undefined;
  }

  #listed(line: string): Listed {
    const value = objectIn(line);
    const hasId = value.sequence_id === undefined || typeof value.sequence_id === 'string';
    if (typeof value.id === 'string' && Number.isSafeInteger(value.time) && hasId) return value as unknown as Listed;
    throw new ServerFault(worded('phone.notNtfy', this.#name));
  }

  async #request(method: string, path: string, body?: string): Promise<string> {
    const { fetch, clock } = this.#host;
    const late = new AbortController();
    const cancelTimer = clock.setTimer(PATIENCE, () => late.abort());
    try {
      const response = await fetch(`${this.#server}/${path}`, {
        method,
        body,
        headers: this.#token ? { authorization: `Bearer ${this.#token}` } : {},
        // A redirect would take the titles and the token to a server that the user did not name.
        redirect: 'error',
        signal: AbortSignal.any([this.#signal, late.signal]),
      });
      // The header is in whole seconds.
      const skew = Date.parse(response.headers.get('date') ?? '') - clock.now();
      this.skew = Math.abs(skew) > 2 * SECOND ? skew : 0;
      const text = await textOf(response);
      if (!response.ok) throw this.#faultOf(response.status, objectIn(text));
      return text;
    } catch (error) {
      if (error instanceof ServerFault) throw error;
      const hangs = late.signal.aborted || this.#signal.aborted;
      throw new ServerFault(worded(hangs ? 'phone.noAnswer' : 'phone.unreachable', this.#name));
    } finally {
      cancelTimer();
    }
  }

  #faultOf(status: number, { code, error }: Record<string, unknown>): ServerFault {
    const said = typeof error === 'string' ? excerpt(error, 200) : `HTTP ${status}`;
    const wording =
      status === 429
        ? worded('phone.limited', this.#name)
        : status === 401 || status === 403
          ? worded(this.#token ? 'phone.tokenRefused' : 'phone.needsToken', this.#name)
          : status < 500 && code === undefined
            ? worded('phone.notNtfy', this.#name)
            : worded('phone.refused', { ...this.#name, said });
    return new ServerFault(wording, status, code);
  }
}
