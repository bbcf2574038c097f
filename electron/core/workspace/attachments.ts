import type { Database } from 'better-sqlite3';
import type { Attached } from '../../../shared/api/arguments.ts';
import { LARGEST_IMAGE_BYTES } from '../../../shared/limits.ts';
import { fileBlock, fileIn, pictureIdsIn, readAttachment, tooLarge } from '../../../shared/session/attachments.ts';
import { stringAt } from '../../../shared/session/content.ts';
import { blockFor, type Image, imageOf } from '../base/images.ts';

/** The pictures of the sessions' messages, by their hashes. They go with their session. */
export class Attachments {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  add(sessionId: string, { id, mediaType, bytes }: Image): void {
    this.#db.prepare('INSERT OR IGNORE INTO attachments VALUES (?, ?, ?, ?)').run(sessionId, id, mediaType, bytes);
  }

  remove(sessionId: string, id: string): void {
    this.#db.prepare('DELETE FROM attachments WHERE session_id = ? AND id = ?').run(sessionId, id);
  }

  /** Stores the pictures among the files, and gives the blocks that stand for all of them. For a transaction. */
  attach(sessionId: string, files: Attached, largestPicture: number = LARGEST_IMAGE_BYTES): object[] {
    return (files ?? []).map(({ name, base64 }) => {
      const bytes = Buffer.from(base64, 'base64');
      const read = readAttachment(name, bytes);
      if ('text' in read) return fileBlock(name, read.text);
      if (bytes.length > largestPicture) throw tooLarge(name, largestPicture);
      const image = imageOf(bytes) as Image;
      this.add(sessionId, image);
      return blockFor(image, name);
    });
  }

  /** The files that `attach` made these blocks of. */
  filesIn(sessionId: string, content: unknown[]): NonNullable<Attached> {
    return content.flatMap((block) => {
      const file = fileIn(block);
      if (file) return { name: file.name, base64: Buffer.from(file.text).toString('base64') };
      const [picture] = pictureIdsIn([block]).map((id) => this.picture(sessionId, id));
      return picture ? { name: stringAt(block, 'attachment', 'name') || 'image', base64: picture.base64 } : [];
    });
  }

  picture(sessionId: string, id: string): { mediaType: string; base64: string } | undefined {
    const image = this.#db
      .prepare<[string, string], { mediaType: string; bytes: Buffer }>(
        'SELECT media_type AS mediaType, bytes FROM attachments WHERE session_id = ? AND id = ?',
      )
      .get(sessionId, id);
    return image && { mediaType: image.mediaType, base64: image.bytes.toString('base64') };
  }
}
