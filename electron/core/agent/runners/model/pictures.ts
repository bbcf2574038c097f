import { failureOf } from '../../../../../shared/errors.ts';
import { LARGEST_SENT_IMAGE_BYTES } from '../../../../../shared/limits.ts';
import { worded } from '../../../../../shared/locales/wording.ts';
import { pictureIdsIn } from '../../../../../shared/session/attachments.ts';
import type { Message } from '../../../../../shared/session/events.ts';
import type { NoticeBoard } from '../../../base/notice-board.ts';
import type { ChangeQueue } from '../../../base/queue.ts';
import { resultOf, runInThread } from '../../../base/threads.ts';
import type { Attachments } from '../../../workspace/attachments.ts';
import type { Picture } from './model-route.ts';
import { shrinkPictureTask } from './tasks.ts';

const MOST_SENT = 20;
/** Of base64. Anthropic takes requests of up to 32 MB. */
const MOST_CHARACTERS = 24_000_000;

type Load = (id: string) => Promise<Picture | undefined>;

interface Dependencies {
  attachments: Attachments;
  queue: ChangeQueue;
  notices: NoticeBoard;
}

/** For one turn. A note keeps its pictures as they are, so the model gets a smaller copy of a large one, which is made once. */
export function picturesOf({ attachments, queue, notices }: Dependencies, sessionId: string): Load {
  const failed = new Set<string>();
  return async (id) => {
    const copyId = `${id} for the model`;
    const picture = attachments.picture(sessionId, copyId) ?? attachments.picture(sessionId, id);
    if (!picture || picture.base64.length <= Math.ceil(LARGEST_SENT_IMAGE_BYTES / 3) * 4) return picture;
    if (failed.has(id)) return undefined;
    const base64 = await resultOf(runInThread(shrinkPictureTask, picture)).catch(() => undefined);
    if (base64 === undefined) {
      failed.add(id);
      notices.publish({
        type: 'problem',
        failure: failureOf('model/failed', worded('sessions.pictureTooLargeToSend')),
      });
      return undefined;
    }
    const mediaType = 'image/jpeg';
    await queue.change(() =>
      attachments.add(sessionId, { id: copyId, mediaType, bytes: Buffer.from(base64, 'base64') }),
    );
    return { mediaType, base64 };
  };
}

/** The latest of the user's pictures, as many as one request can carry. */
export async function picturesToSend(messages: Message[], load: Load): Promise<Map<string, Picture>> {
  const pictures = new Map<string, Picture>();
  const ids = messages.flatMap(({ source, content }) => (source.kind === 'user' ? pictureIdsIn(content) : []));
  let room = MOST_CHARACTERS;
  for (const id of ids.reverse().slice(0, MOST_SENT)) {
    const picture = await load(id);
    if (!picture) continue;
    room -= picture.base64.length;
    if (room < 0) break;
    pictures.set(id, picture);
  }
  return pictures;
}
