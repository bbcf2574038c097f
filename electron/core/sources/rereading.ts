// Brings transcripts up to their readers: after an upgrade, when a reader has been mended, and when a message is erased.

import { existsSync } from 'node:fs';
import type { Failure } from '../../../shared/errors.ts';
import { discover } from './discovery.ts';
import type { ImportRows, Outdated } from './import-rows.ts';
import type { Importer } from './importer.ts';
import { SOURCES } from './registry.ts';
import type { Found } from './source.ts';

/** So that what is followed waits for no more than these. */
const FILES_AT_ONCE = 100;

export class Rereading {
  readonly #imports: ImportRows;
  readonly #importer: Importer;
  readonly #stop = new AbortController();
  #running: Promise<unknown> | undefined;

  constructor(imports: ImportRows, importer: Importer) {
    this.#imports = imports;
    this.#importer = importer;
  }

  /** In the background, once `before` has settled. One that fails is tried again at the next start. */
  start(before: Promise<unknown>): void {
    this.#running ??= before.then(() => (this.#stop.signal.aborted ? [] : this.readAgain())).catch(() => {});
  }

  async stop(): Promise<void> {
    this.#stop.abort();
    await this.#running;
  }

  /** Of these sessions, or of all, those whose transcript is out of date. Gives what failed. */
  async readAgain(sessionIds?: string[]): Promise<Failure[]> {
    const outdated = (): Outdated[] =>
      sessionIds
        ? sessionIds.flatMap((id) => this.#imports.outdatedAs(id, SOURCES) ?? [])
        : SOURCES.flatMap((source) => this.#imports.outdatedOf(source));
    const byPath = Map.groupBy(
      outdated().filter(({ hasOriginal }) => !hasOriginal),
      ({ path }) => path,
    );
    const files = [...byPath].flatMap(([path, all]) =>
      (existsSync(path) ? discover(path) : []).map(
        (file): Found => ({ ...file, kind: all[0]?.kind, only: all.map(({ sourceId }) => sourceId) }) as Found,
      ),
    );
    // A file that fails leaves its session to be read from what is here.
    await this.#read(files);
    const stored = outdated().map(({ path, kind, sourceId }): Found => {
      const noFile = { inFolder: true, isSideFile: false, bytes: 0, modifiedAt: 0, fingerprint: '' };
      return { path, kind, only: [sourceId], isStored: true, ...noFile };
    });
    return this.#read(stored);
  }

  async #read(files: Found[]): Promise<Failure[]> {
    const { signal } = this.#stop;
    const failures: Failure[] = [];
    for (let start = 0; start < files.length && !signal.aborted; start += FILES_AT_ONCE)
      failures.push(...(await this.#importer.readAgain(files.slice(start, start + FILES_AT_ONCE), signal)).failed);
    return failures;
  }
}
