import { closeSync, fstatSync, openSync, readSync, statSync } from 'node:fs';
import { DogearError } from '../../../../../shared/errors.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import { unreadable } from '../../../base/file-errors.ts';
import { refuseOwnFile } from '../../../base/own-files.ts';

export const WINDOW_BYTES = 256 * 1024;

/** A file as long as it was when opened, so one that is still being written reads as a consistent prefix. */
export class SourceFile implements Disposable {
  readonly size: number;
  readonly inode: number;
  readonly modifiedAt: number;
  readonly #descriptor: number;
  readonly #windowBytes: number;
  #window = Buffer.alloc(0);
  #windowStart = 0;

  /** It reads ahead by `windowBytes`. */
  constructor(path: string, windowBytes: number = WINDOW_BYTES) {
    this.#windowBytes = windowBytes;
    try {
      // Checked before opening, because opening a pipe would wait for its writer.
      const stats = statSync(path);
      if (!stats.isFile()) {
        const key = stats.isDirectory() ? 'logs.folderNotLog' : 'logs.devicePipeNot';
        throw new DogearError('file/unreadable', worded(key, { path }));
      }
      refuseOwnFile(path);
      this.#descriptor = openSync(path, 'r');
    } catch (error) {
      throw unreadable(path, error);
    }
    ({ size: this.size, ino: this.inode, mtimeMs: this.modifiedAt } = fstatSync(this.#descriptor));
  }

  get position(): number {
    return this.#windowStart;
  }

  /** Up to `length` bytes; fewer at the end of the file. */
  bytes(start: number, length: number): Buffer {
    const end = Math.min(start + length, this.size);
    if (start >= end) return Buffer.alloc(0);
    if (start < this.#windowStart || end > this.#windowStart + this.#window.length) {
      const window = Buffer.allocUnsafe(Math.min(Math.max(length, this.#windowBytes), this.size - start));
      this.#window = window.subarray(0, readSync(this.#descriptor, window, 0, window.length, start));
      this.#windowStart = start;
    }
    return this.#window.subarray(start - this.#windowStart, end - this.#windowStart);
  }

  *pieces(from = 0): Generator<Buffer> {
    for (let start = from; start < this.size; start += WINDOW_BYTES) yield this.bytes(start, WINDOW_BYTES);
  }

  [Symbol.dispose](): void {
    closeSync(this.#descriptor);
  }
}
