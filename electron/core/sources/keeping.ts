// What the user can do with a session's original.

import { invalidArgument } from '../../../shared/api/refusal.ts';
import { DogearError, fromFailure } from '../../../shared/errors.ts';
import { type Wording, worded } from '../../../shared/locales/wording.ts';
import { type EarlierText, SOURCE_NAMES } from '../../../shared/sources.ts';
import type { ChangeQueue, Transaction } from '../base/queue.ts';
import { resultOf } from '../base/threads.ts';
import type { OriginalRows } from '../originals/original-rows.ts';
import type { PersistenceCoordinator } from '../persistence/coordinator.ts';
import { runOnStore } from '../store/store-tasks.ts';
import { isFromSource } from '../transcripts/message-ids.ts';
import type { MessageName, Messages } from '../workspace/messages.ts';
import { type SessionRow, type SessionRows, titleOf } from '../workspace/session-rows.ts';
import type { ImportRows } from './import-rows.ts';
import type { OriginalsRequest } from './original-files.ts';
import { sourceOf } from './registry.ts';
import type { Rereading } from './rereading.ts';
import { exportOriginalTask, putBackTask, readEarlierTextsTask } from './tasks.ts';
import { placeToPutBack, type Whereabouts } from './way-back.ts';

interface Dependencies {
  storePath: string;
  queue: ChangeQueue;
  logs: PersistenceCoordinator;
  sessions: SessionRows;
  messages: Messages;
  eraseQuotes(transaction: Transaction, sessionId: string, messageId: string): void;
  imports: ImportRows;
  originals: OriginalRows;
  rereading: Rereading;
  whereIs(sessionId: string): Promise<Whereabouts>;
}

export class Keeping {
  readonly #deps: Dependencies;

  constructor(dependencies: Dependencies) {
    this.#deps = dependencies;
  }

  /** For a session that its agent no longer has. */
  whyNotBack({ id, sourceKind }: SessionRow): Wording | undefined {
    const { imports, originals } = this.#deps;
    if (!sourceKind) return worded('sources.noOriginal');
    const source = sourceOf(sourceKind);
    const name = SOURCE_NAMES[sourceKind];
    if (!source.takesBack) return worded('sources.takesNoneBack', { name });
    if (!originals.find(id)?.manifest.parts.length) return worded('sources.goneBeforeKept', { name });
    return placeToPutBack(source, imports.pathOf(id) ?? '') ? undefined : worded('sources.notFromItsFolder', { name });
  }

  async putBack(sessionId: string): Promise<string[]> {
    const { sessions, whereIs } = this.#deps;
    const row = sessions.require(sessionId);
    const request = await this.#requestFor(sessionId, true);
    const refusal = this.whyNotBack(row);
    if (refusal) throw invalidArgument(refusal);
    const { isGone, path = '' } = await whereIs(sessionId);
    if (!isGone) throw new DogearError('file/unwritable', worded('sources.stillThere', { path }));
    return resultOf(runOnStore(putBackTask, request));
  }

  async export(sessionId: string, folder: string): Promise<string[]> {
    const request = await this.#requestFor(sessionId, true);
    const paths = await resultOf(runOnStore(exportOriginalTask, { ...request, folder }));
    const name = SOURCE_NAMES[request.sessions[0]?.kind ?? 'dsh'];
    if (paths.length === 0) throw invalidArgument(worded('sources.goneBeforeKept', { name }));
    return paths;
  }

  async earlierTexts(sessionId: string): Promise<EarlierText[]> {
    if (!this.hasEarlierTexts(this.#deps.sessions.require(sessionId).id)) return [];
    return resultOf(runOnStore(readEarlierTextsTask, await this.#requestFor(sessionId, false)));
  }

  /** The conversation has messages that the source had lost before there was an original. */
  isPartial(sessionId: string): boolean {
    return this.#deps.originals.find(sessionId)?.manifest.lists.remnants !== undefined;
  }

  hasEarlierTexts(sessionId: string): boolean {
    return this.#deps.originals.find(sessionId)?.manifest.lists.earlier !== undefined;
  }

  /** The wish is stored first, so that a crash, or a backup that is restored, only puts the erasing off. */
  async erase(name: MessageName): Promise<void> {
    const { queue, logs, sessions, messages, imports, originals } = this.#deps;
    const { sessionId, messageId } = name;
    const { message } = await messages.find(name);
    const row = sessions.require(sessionId);
    if (!row.sourceKind || row.sourceKind === 'dsh' || !isFromSource(message, row.sourceKind))
      throw invalidArgument(worded('sources.onlyTheirsErased'));
    await queue.change(() => {
      if (logs.isRunning(sessionId))
        throw new DogearError('log/conflict', worded('sessions.sessionRunning', { id: titleOf(row) }));
      originals.markErased(sessionId, messageId);
      imports.oweErasure(sessionId);
    });
    await this.finishErasing([sessionId]);
  }

  async finishErasing(sessionIds: string[]): Promise<void> {
    const { queue, originals, rereading, eraseQuotes } = this.#deps;
    if (sessionIds.length === 0) return;
    await queue.change((transaction) => {
      for (const id of sessionIds)
        for (const messageId of originals.erasedIn(id)) eraseQuotes(transaction, id, messageId);
    });
    const [failure] = await rereading.readAgain(sessionIds);
    if (failure) throw fromFailure(failure);
  }

  /** Sessions that the upgrade has yet to come to get their originals now. */
  async #requestFor(sessionId: string, withSubagents: boolean): Promise<OriginalsRequest> {
    const { sessions, rereading, storePath } = this.#deps;
    const { sourceKind } = sessions.require(sessionId);
    if (!sourceKind || sourceKind === 'dsh') throw invalidArgument(worded('sources.noOriginal'));
    const ids = withSubagents ? [...new Set([sessionId, ...sessions.withSubagents(sessionId)])] : [sessionId];
    await rereading.readAgain(ids);
    const family = ids.map((id) => sessions.require(id)).filter((row) => row.sourceKind === sourceKind);
    return {
      storePath,
      sessions: family.map(({ id, sourceId }) => ({ id, kind: sourceKind, sourceId: sourceId as string })),
    };
  }
}
