// Dogear stores a prompt as it sends it to an agent. The agent logs it too, and that second copy is hidden as it arrives.

import { textOf } from '../../../shared/session/content.ts';
import { type Message, numberDrafts } from '../../../shared/session/events.ts';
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

/** For events that have just come, from `from` on. If the echo is among them, gives how many other prompts are. */
export function hideEcho(
  logs: PersistenceCoordinator,
  imports: ImportRows,
  sessionId: string,
  from: number,
): number | undefined {
  const sent = imports.sentPrompt(sessionId);
  if (sent === null) return undefined;
  const prompts = logs.eventsFrom(sessionId, from).filter(isTypedPrompt).toArray();
  const echo = prompts.find(({ data }) => squeezed(textOf((data as Message).content)).includes(sent));
  if (!echo) return undefined;
  const data = { hide: [[echo.seq, echo.seq + 1]], as: 'removed' };
  const { length } = logs.extent(sessionId);
  logs.append(sessionId, numberDrafts([{ type: REVISION, data, ignorable: true }], length, echo.time));
  imports.setSentPrompt(sessionId, null);
  return prompts.length - 1;
}
