import { hash } from 'node:crypto';
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isHttp } from '../../../shared/agent/models.ts';
import { DogearError, WordedError } from '../../../shared/errors.ts';
import { isObject } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { systemCode, unreadable, unwritableFile } from './file-errors.ts';
import type { Keyring } from './host.ts';

/** What a secret is for: a connection or an MCP server, and the address or command line that receives it. */
export interface KeyUse {
  id: string;
  target: string;
}

/** Sealed secrets, by name. */
export type SealedKeys = Record<string, string>;

/** The name includes the receiver, so a store that pairs the id with another server (a restored one, say) finds no key. */
function nameOf({ id, target }: KeyUse): string {
  return `${id} ${(isHttp(target) && URL.parse(target)?.origin) || hash('sha256', target)}`;
}

/** Secrets, sealed by the system's keyring, in a file of their own so that no backup or export holds one. */
export class Keys {
  readonly #path: string;
  readonly #keyring: Keyring | undefined;

  constructor(dataDir: string, keyring: Keyring | undefined) {
    this.#path = join(dataDir, 'keys.json');
    this.#keyring = keyring;
  }

  /** False with no window, where there is no keyring. */
  get available(): boolean {
    return this.#keyring !== undefined;
  }

  requireKeyring(): Keyring {
    if (this.#keyring) return this.#keyring;
    throw new DogearError('api/forbidden', worded('models.keysKeptApp'));
  }

  /** Null if there is none for this receiver, or the keyring cannot unseal it. */
  async get(use: KeyUse): Promise<string | null> {
    const keys = this.#read();
    if (keys === 'damaged') throw unreadable(this.#path, new WordedError(worded('models.damagedEnterKey')));
    const sealed = keys[nameOf(use)];
    return (sealed && (await this.#keyring?.unseal(sealed))) || null;
  }

  /** Only when that is certain: a file that cannot be read just now may well have it. */
  lacks(use: KeyUse): boolean {
    try {
      const keys = this.#read();
      return keys === 'damaged' || !keys[nameOf(use)];
    } catch {
      return false;
    }
  }

  async set(use: KeyUse, secret: string): Promise<void> {
    this.putBack({ [nameOf(use)]: await this.requireKeyring().seal(secret) });
  }

  /** Removes the secrets of this id, other than the one for `keptTarget`, and returns them for an undo. */
  remove(id: string, keptTarget?: string): SealedKeys {
    const keys = this.#read();
    if (keys === 'damaged') return {};
    const keptName = keptTarget && nameOf({ id, target: keptTarget });
    const { removed, kept = [] } = Object.groupBy(Object.entries(keys), ([name]) =>
      name.split(' ')[0] === id && name !== keptName ? 'removed' : 'kept',
    );
    if (removed) this.#write(Object.fromEntries(kept));
    return Object.fromEntries(removed ?? []);
  }

  putBack(sealed: SealedKeys): void {
    if (Object.keys(sealed).length === 0) return;
    const keys = this.#read();
    // It may still be mended by hand, so it is kept.
    if (keys === 'damaged') renameSync(this.#path, `${this.#path}.damaged-${Date.now()}`);
    this.#write({ ...(keys !== 'damaged' && keys), ...sealed });
  }

  /** Version 0.1.0 named a key by its id alone. This adds the receiver, and needs no keyring. */
  bindOldNames(uses: KeyUse[]): void {
    const keys = uses.length > 0 ? this.#read() : {};
    if (keys === 'damaged' || !uses.some(({ id }) => Object.hasOwn(keys, id))) return;
    const newNames = new Map(uses.map((use) => [use.id, nameOf(use)]));
    this.#write(Object.fromEntries(Object.entries(keys).map(([name, sealed]) => [newNames.get(name) ?? name, sealed])));
  }

  #read(): SealedKeys | 'damaged' {
    try {
      const keys: unknown = JSON.parse(new TextDecoder().decode(readFileSync(this.#path)));
      return isObject(keys) ? (keys as SealedKeys) : 'damaged';
    } catch (error) {
      if (error instanceof SyntaxError) return 'damaged';
      if (systemCode(error) === 'ENOENT') return {};
      throw unreadable(this.#path, error);
    }
  }

  #write(keys: SealedKeys): void {
    writeSecrets(this.#path, keys);
  }
}

/** As JSON, for the user's eyes alone, and whole or not at all. */
export function writeSecrets(path: string, value: unknown): void {
  try {
    writeFileSync(`${path}.new`, JSON.stringify(value), { mode: 0o600, flush: true });
    renameSync(`${path}.new`, path);
  } catch (error) {
    throw unwritableFile(path, error);
  }
}
