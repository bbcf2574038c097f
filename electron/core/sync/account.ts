// The server's address is kept beside the store, so that a restored backup can never send the password somewhere else.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parsedJson } from '../../../shared/json.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { systemCode, unreadable } from '../base/file-errors.ts';
import type { Host } from '../base/host.ts';
import { Keys, writeSecrets } from '../base/keys.ts';
import { type Access, syncFault } from './http.ts';

export interface Account extends Omit<Access, 'password'> {
  /** The folder of the user's lists. */
  home: string;
}

const KEY_ID = 'sync';

export class Accounts {
  readonly #path: string;
  readonly #keys: Keys;
  readonly #host: Host;
  #given: string | undefined;

  constructor(dataDir: string, host: Host) {
    this.#path = join(dataDir, 'sync.json');
    this.#keys = new Keys(dataDir, host.keyring);
    this.#host = host;
  }

  get current(): Account | undefined {
    try {
      const account = parsedJson(readFileSync(this.#path, 'utf8')) as Account | undefined;
      return account?.home && Array.isArray(account.trusted) ? account : undefined;
    } catch (error) {
      if (systemCode(error) === 'ENOENT') return undefined;
      throw unreadable(this.#path, error);
    }
  }

  /** `given` comes from a command's environment. It serves an owner that has no password, and never replaces one. */
  async access(account: Omit<Account, 'home'>, given?: string): Promise<Access> {
    const isOurs = this.current?.url === account.url;
    if (isOurs && given) this.#given = given;
    const own =
      (await this.#keys.get({ id: KEY_ID, target: account.url })) ?? (isOurs && this.#host.env.DOGEAR_SYNC_PASSWORD);
    const password = own || (isOurs && this.#given);
    if (!password) throw syncFault(worded(this.#keys.available ? 'sync.enterPassword' : 'sync.noPassword'));
    return { ...account, password };
  }

  async save(account: Account, password: string): Promise<void> {
    if (this.#keys.available) await this.#keys.set({ id: KEY_ID, target: account.url }, password);
    this.#keys.remove(KEY_ID, account.url);
    this.#given = password;
    writeSecrets(this.#path, account);
  }

  forget(): void {
    rmSync(this.#path, { force: true });
    this.#keys.remove(KEY_ID);
    this.#given = undefined;
  }
}
