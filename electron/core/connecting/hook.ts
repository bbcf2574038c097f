// Codex's hook for a permission that its log does not show.

import { join } from 'node:path';
import { pick } from '../../../shared/json.ts';
import { quotedFor } from '../sources/way-back.ts';
import { badSettings, changeSettings, readSettings } from './settings-file.ts';

const EVENT = ['hooks', 'PermissionRequest'];
const MARK = 'dogear-hook';
/** It takes its input and ends at once with status 0, whatever becomes of the command that it leaves running. */
const IN_BACKGROUND = 'input=$(cat); printf %s "$input" | "$@" >/dev/null 2>&1 &';

export class Hook {
  readonly path: string;
  readonly #group: object;

  /** `command` starts Dogear. */
  constructor(root: string, command: string[]) {
    this.path = join(root, 'hooks.json');
    const words = ['/bin/sh', '-c', `exec >/dev/null 2>&1; ${IN_BACKGROUND}`, MARK, ...command, 'hook', 'codex'];
    this.#group = {
      hooks: [{ type: 'command', command: words.map((word) => quotedFor(word, 'posix')).join(' '), timeout: 5 }],
    };
  }

  /** `outdated` starts Dogear from another place. */
  state(): 'missing' | 'outdated' | 'present' {
    const own = this.#groups()[this.#ownIndex()];
    return own === undefined ? 'missing' : JSON.stringify(own) === JSON.stringify(this.#group) ? 'present' : 'outdated';
  }

  add(): void {
    const index = this.#ownIndex();
    changeSettings(this.path, [...EVENT, index], this.#group);
  }

  remove(): void {
    const index = this.#ownIndex();
    if (index >= 0) changeSettings(this.path, this.#groups().length === 1 ? EVENT : [...EVENT, index], undefined);
  }

  #groups(): unknown[] {
    const settings = readSettings(this.path);
    const groups = pick(settings, ...EVENT) ?? [];
    if (!Array.isArray(groups) || Array.isArray(pick(settings, 'hooks'))) throw badSettings(this.path);
    return groups;
  }

  #ownIndex(): number {
    return this.#groups().findIndex((group) => JSON.stringify(group).includes(MARK));
  }
}
