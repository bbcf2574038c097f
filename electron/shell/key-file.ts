import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, safeStorage } from 'electron';
import type { Vault } from '../core/host.ts';

/** With no keyring, Linux can only obscure a secret. The file is private to the user either way. */
export function hasKeyring(): boolean {
  if (process.platform !== 'linux') return safeStorage.isEncryptionAvailable();
  return safeStorage.getSelectedStorageBackend() !== 'basic_text' && safeStorage.isEncryptionAvailable();
}

/** Secrets, each sealed by `safeStorage`, in a file of their own. The keyring is first touched when one is needed. */
export function keyFile(dataDir: string): Vault {
  const path = join(dataDir, 'keys.json');
  const read = async (): Promise<Record<string, string>> => {
    await app.whenReady();
    if (process.platform === 'linux') safeStorage.setUsePlainTextEncryption(true);
    try {
      return { ...JSON.parse(readFileSync(path, 'utf8')) };
    } catch {
      return {};
    }
  };
  return {
    async get(name) {
      const sealed = (await read())[name];
      try {
        return sealed ? safeStorage.decryptString(Buffer.from(sealed, 'base64')) : null;
      } catch {
        // Sealed on another machine, or by a keyring that has been reset.
        return null;
      }
    },
    async set(name, secret) {
      if (secret === null && !existsSync(path)) return;
      const keys = {
        ...(await read()),
        [name]: secret ? safeStorage.encryptString(secret).toString('base64') : undefined,
      };
      writeFileSync(`${path}.new`, JSON.stringify(keys), { mode: 0o600, flush: true });
      renameSync(`${path}.new`, path);
    },
  };
}
