// Dogear stores a prompt as it sends it to an agent. The agent logs it too, and that second copy is hidden as it arrives.

import { pick } from '../../../shared/json.ts';
import { textOf } from '../../../shared/session/content.ts';
import { type Message, numberDrafts, type SessionEvent } from '../../../shared/session/events.ts';
import { REVISION } from '../../../shared/session/revisions.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { isTypedPrompt } from './comparison.ts';
import type { ImportRows } from './import-rows.ts';

const COMPARED_LENGTH = 200;

/** Agents trim, join and wrap what they are sent. */
function squeezed(text: string): string {
  return text.replace(/\s+/g, '');
}

export function expectEcho(imports: ImportRows, sessionId: string, text: string | null): void {
  imports.setSentPrompt(
    sessionId,
    text &&
      squeezed(text)
        .slice(0, COMPARED_LENGTH)
        .replace(/\p{Cs}$/u, ''),
  );
}

/** A typed prompt of the source's, or one that a reminder started. */
function mayBeEcho(event: SessionEvent): boolean {
  const source = pick(event.data, 'source');
  return !pick(source, 'sentTo') && (isTypedPrompt(event) || pick(source, 'plugin') === 'reminder');
}

/** For events that have just come, from `from` on. Says whether the echo is among them, and looks typed. */
export function hideEcho(logs: PersistenceCoordinator, imports: ImportRows, sessionId: string, from: number): boolean {
  const sent = imports.sentPrompt(sessionId);
  if (sent === null) return false;
  const prompts = logs.eventsFrom(sessionId, from).filter(mayBeEcho);
  const echo = prompts.find(({ data }) => squeezed(textOf((data as Message).content)).includes(sent));
  if (!echo) return false;
  const data = { hide: [[echo.seq, echo.seq + 1]], as: 'removed' };
  const { length } = logs.extent(sessionId);
  logs.append(sessionId, numberDrafts([{ type: REVISION, data, ignorable: true }], length, echo.time));
  imports.setSentPrompt(sessionId, null);
  return isTypedPrompt(echo);
}
