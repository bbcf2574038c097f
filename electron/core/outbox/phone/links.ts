import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DogearError } from '../../../../shared/errors.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { type PhoneStatus, USUAL_PHONE_SERVER } from '../../../../shared/phone.ts';
import type { Host } from '../../base/host.ts';
import { Keys, type KeyUse, writeSecrets } from '../../base/keys.ts';

/** A topic on an ntfy server, and what that server was seen to allow. */
export interface Link extends Pick<PhoneStatus, 'details' | 'buttons' | 'hasToken'> {
  server: string;
  topic: string;
  /** Where the buttons post to. Null if the account may not use a second topic. */
  replies: string | null;
  /** How far ahead it takes a message, and how long it keeps one that has rung. */
  reach: number;
  keeps: number;
  messagesADay: number;
  locale: string;
  /** When it was turned off. It stays until what it holds has been withdrawn. */
  leftAt?: number;
}

type Topic = Pick<Link, 'server' | 'topic'>;

export function addressOf({ server, topic }: Topic): string {
  return `${server}/${topic}`;
}

/** Its name in the store, which must not hold the topic. */
export function idOf(link: Topic): string {
  return hash('sha256', addressOf(link)).slice(0, 16);
}

/**
 * A phone that reconnects asks for what was handed over after its latest message, so what is held must be handed over
 * in the order of ringing. On the public server, Google's push makes up for that.
 */
export function needsOrder({ server }: Topic): boolean {
  return server !== USUAL_PHONE_SERVER;
}

function keyUse(link: Topic): KeyUse {
  return { id: `phone-${idOf(link)}`, target: link.server };
}

/** A topic's name is its password, so like the keys these are in a file of their own, which no backup holds or can replace. */
export class Links {
  all: Link[] = [];
  /** Set while the file cannot be read. Connecting again replaces it. */
  damage: DogearError | undefined;
  readonly #path: string;
  readonly #keys: Keys;
  readonly #env: Host['env'];
  readonly #tokens = new Map<string, string>();

  constructor(dataDir: string, { keyring, env }: Host) {
    this.#path = join(dataDir, 'phone.json');
    this.#keys = new Keys(dataDir, keyring);
    this.#env = env;
    if (!existsSync(this.#path)) return;
    try {
      const links: Link[] = JSON.parse(new TextDecoder().decode(readFileSync(this.#path)));
      if (!links.every(({ server, topic, reach }) => URL.canParse(server) && topic && reach > 0)) throw new Error();
      this.all = links;
    } catch {
      this.damage = new DogearError('phone/failed', worded('phone.damagedFile', { path: this.#path }));
    }
  }

  get current(): Link | undefined {
    return this.all.find(({ leftAt }) => leftAt === undefined);
  }

  /** Makes it the one in use, or with none turns the channel off. */
  use(link: Link | undefined, now: number): void {
    const others = this.all.filter((other) => !link || idOf(other) !== idOf(link));
    this.#write([...others.map((other) => ({ leftAt: now, ...other })), ...(link ? [link] : [])]);
  }

  change(link: Link, change: Partial<Link>): void {
    this.#write(this.all.map((other) => (idOf(other) === idOf(link) ? { ...other, ...change } : other)));
  }

  forget(link: Link): void {
    this.#write(this.all.filter((other) => other !== link));
    this.#keys.remove(keyUse(link).id);
  }

  /** Null if this process has none for it. */
  async tokenOf(link: Topic): Promise<string | null> {
    const token = this.#tokens.get(idOf(link)) ?? (await this.#keys.get(keyUse(link)));
    if (token) this.#tokens.set(idOf(link), token);
    return token ?? (this.#env.DOGEAR_PHONE_TOKEN?.trim() || null);
  }

  /** With no keyring, it lasts as long as this process. */
  async keepToken(link: Topic, token: string): Promise<void> {
    if (this.#keys.available) await this.#keys.set(keyUse(link), token);
    this.#tokens.set(idOf(link), token);
  }

  #write(links: Link[]): void {
    writeSecrets(this.#path, links);
    this.all = links;
    this.damage = undefined;
  }
}
