import { LARGEST_SENT_IMAGE_BYTES } from '../../../../../shared/limits.ts';
import { pictureIdsIn } from '../../../../../shared/session/attachments.ts';
import type { Message } from '../../../../../shared/session/events.ts';
import type { Picture } from './model-route.ts';

const MOST_SENT = 20;
/** Of base64. Anthropic takes requests of up to 32 MB. */
const MOST_CHARACTERS = 24_000_000;

/** The latest of the user's pictures, as many as one request can carry. */
export function picturesToSend(messages: Message[], load: (id: string) => Picture | undefined): Map<string, Picture> {
  const pictures = new Map<string, Picture>();
  const ids = messages.flatMap(({ source, content }) => (source.kind === 'user' ? pictureIdsIn(content) : []));
  let room = MOST_CHARACTERS;
  for (const id of ids.reverse().slice(0, MOST_SENT)) {
    const picture = load(id);
    if (!picture || picture.base64.length > Math.ceil(LARGEST_SENT_IMAGE_BYTES / 3) * 4) continue;
    room -= picture.base64.length;
    if (room < 0) break;
    pictures.set(id, picture);
  }
  return pictures;
}
