import { requireTitle } from '../../../../shared/api/arguments.ts';
import type { ArgsOf, ResultOf } from '../../../../shared/api/calls.ts';
import { DogearError } from '../../../../shared/errors.ts';
import { jsonEqual } from '../../../../shared/json.ts';
import { LONGEST_REMINDER_TITLE } from '../../../../shared/limits.ts';
import { worded } from '../../../../shared/locales/wording.ts';
import { asQuote, type Quote, titleFrom } from '../../../../shared/quote.ts';
import { type PreviewOptions, previewRule } from '../../../../shared/schedule/preview.ts';
import {
  CAPTURE_SESSION_TITLE,
  type Reminder,
  type RulePreview,
  type ValidReminder,
} from '../../../../shared/schedule/reminder.ts';
import { followsWallClock, isSingle, type Rule } from '../../../../shared/schedule/rule.ts';
import type { Sentence } from '../../../../shared/schedule/sentence/read-sentence.ts';
import { shownContent } from '../../../../shared/session/content.ts';
import { partsOf } from '../../../../shared/session/transcript.ts';
import type { Transaction } from '../../base/queue.ts';
import { maskSecrets } from '../../base/secrets.ts';
import type { ScheduleContext } from '../context.ts';
import { warnedUpToNow } from '../firing/arming.ts';
import { postponementsOf } from '../firing/put-off.ts';
import { nagFromNow, saveReminder } from '../firing/saving.ts';
import { requireMayChange } from '../review.ts';
import { carriedOver } from './carry-over.ts';
import { changesRule, draftRule, fixedZone, optionsIn, shownRule } from './drafting.ts';
import { loadReader, parseContextFor, type Reader, type ReadTime, readerOfTime, runWithTime } from './reading-times.ts';
import { newReminder, requireValid } from './reminder-access.ts';
import { retime, saveArmed } from './retime.ts';
import { mayTakeLong, readApart } from './slow-words.ts';
import { changeBy, type UndoLog } from './undo.ts';

const PREVIEWED_TIMES = 3;

const NO_TIME: Rule = { kind: 'someday' };

function loadSentenceReader(): Promise<typeof import('../../../../shared/schedule/sentence/read-sentence.ts')> {
  return import('../../../../shared/schedule/sentence/read-sentence.ts');
}

function zoneAfter(stored: ValidReminder, { zone }: ArgsOf<'reminder.update'>): string | null {
  return zone === undefined ? stored.zone : fixedZone(zone);
}

/** Whether an edit that leaves the rule alone still moves its times. */
function movesTimes(stored: ValidReminder, edited: ValidReminder): boolean {
  if (stored.nextAt === null) return false;
  if (!jsonEqual(edited.activeHours ?? null, stored.activeHours ?? null)) return true;
  return edited.zone !== stored.zone && (followsWallClock(stored.rule) || Boolean(stored.activeHours));
}

/** Creating and changing reminders from what people type. */
export class Editing {
  readonly #context: ScheduleContext;
  readonly #undoLog: UndoLog;

  constructor(context: ScheduleContext, undoLog: UndoLog) {
    this.#context = context;
    this.#undoLog = undoLog;
  }

  async preview(request: ArgsOf<'reminder.preview'>): Promise<RulePreview> {
    const context = this.#context;
    const zone = fixedZone(request.zone);
    const reader = { ...(await loadReader()), readTime: await readerOfTime(context, request, () => zone) };
    const stored = request.id === undefined ? undefined : requireValid(context, request.id);
    const { now, ...draft } = draftRule(context, reader, request, stored ? shownRule(context, stored) : NO_TIME, zone);
    const options = {
      count: PREVIEWED_TIMES,
      hours: request.activeHours,
      usualTime: context.zones.present({ zone }).usualTime,
    };
    const edited = stored && {
      ...stored,
      rule: draft.rule,
      zone: draft.zone ?? zone,
      activeHours: request.activeHours,
    };
    const past = stored && edited && this.#afterEdit(stored, edited, request);
    return previewRule(draft, now, context.zones.of({ zone }), { ...options, ...past });
  }

  add({ sessionId, ...request }: ArgsOf<'reminder.add'>): Promise<Reminder> {
    const context = this.#context;
    const zoneOf = (): string | null => fixedZone(request.zone);
    return runWithTime(context, request, zoneOf, async (transact, readTime) => {
      const reader = { ...(await loadReader()), readTime };
      const about = await this.#about({ sessionId, ...request });
      const { text = '', ask } = request;
      const title =
        request.title ?? requireTitle(titleFrom(maskSecrets(about?.quote.text ?? '')), LONGEST_REMINDER_TITLE);
      const details = { ...about, title, text, action: ask ? 'ask' : 'notify', ...optionsIn(reader, request) } as const;
      const zone = zoneOf();
      return transact((transaction) => {
        const into =
          sessionId === undefined ? this.#captureSession(transaction) : context.sessions.requireArmable(sessionId).id;
        const draft = draftRule(context, reader, request, NO_TIME, zone);
        const asked = (ask || request.wakesAgent) && this.#whomToAsk(into, request.wakesAgent);
        const essentials = { ...details, ...asked, sessionId: into, rule: draft.rule, zone: draft.zone ?? zone };
        return saveArmed(context, transaction, newReminder(context, essentials, draft.now), draft.now);
      });
    });
  }

  update(request: ArgsOf<'reminder.update'>): Promise<Reminder> {
    const context = this.#context;
    const zoneOf = (): string | null => zoneAfter(requireValid(context, request.id), request);
    return runWithTime(context, request, zoneOf, async (transact, readTime) => {
      const reader = { ...(await loadReader()), readTime };
      return transact((transaction) => {
        const change = changeBy(context, request.id, () => this.#update(transaction, reader, request));
        this.#undoLog.add(transaction, request.undoKey, change);
        return requireValid(context, request.id);
      });
    });
  }

  async split({ text, locale, notTime }: ArgsOf<'capture.split'>): Promise<Sentence> {
    const context = parseContextFor(this.#context, null, { locale });
    if (mayTakeLong(text)) return readApart('sentence', text, context, notTime);
    return (await loadSentenceReader()).readSentence(text, context, notTime);
  }

  async previewCapture(request: ArgsOf<'capture.preview'>): Promise<ResultOf<'capture.preview'>> {
    const { title, when } = await this.#requireSentence(request);
    return { ...(await this.preview({ when, locale: request.locale, zone: request.zone, asSpoken: true })), title };
  }

  async capture({ sessionId, ...request }: ArgsOf<'capture.add'>): Promise<Reminder> {
    const { title, when, nag, warn } = await this.#requireSentence(request);
    const reading = { locale: request.locale, zone: request.zone, asSpoken: true };
    return this.add({ sessionId, title: requireTitle(title, LONGEST_REMINDER_TITLE), when, nag, warn, ...reading });
  }

  #update(transaction: Transaction, reader: Reader & { readTime: ReadTime }, request: ArgsOf<'reminder.update'>): void {
    const context = this.#context;
    const stored = requireValid(context, request.id);
    requireMayChange(context.rows.parentOf(stored) ?? stored, request.by);
    if (stored.revision !== request.revision)
      throw new DogearError('schedule/stale', worded('reminders.changedElsewhereEdit', { title: stored.title }));
    context.sessions.requireArmable(stored.sessionId);
    const zone = zoneAfter(stored, request);
    const draft = changesRule(request)
      ? draftRule(context, reader, request, shownRule(context, stored), zone)
      : undefined;
    const edited: ValidReminder = {
      ...stored,
      title: request.title ?? stored.title,
      text: request.text ?? stored.text,
      action: (request.ask ?? stored.action === 'ask') ? 'ask' : 'notify',
      ...optionsIn(reader, request),
      rule: draft?.rule ?? stored.rule,
      zone: draft?.zone ?? zone,
      revision: stored.revision + 1,
    };
    // One that asks already keeps whom it asks, until the user switches it.
    if (request.by === undefined && (request.wakesAgent !== undefined || edited.action !== stored.action)) {
      delete edited.wakesAgent;
      if (request.ask !== false && (edited.action === 'ask' || request.wakesAgent))
        Object.assign(edited, this.#whomToAsk(stored.sessionId, request.wakesAgent));
    }
    const { title, text } = edited;
    for (const child of context.rows.childrenOf(stored)) saveReminder(context, transaction, { ...child, title, text });
    if (draft || movesTimes(stored, edited)) {
      retime(
        context,
        transaction,
        stored,
        edited,
        draft?.now ?? context.clock.now(),
        carriedOver(context, stored, edited, request),
      );
      return;
    }
    const warned = edited.warnSeconds === stored.warnSeconds ? edited : warnedUpToNow(context, edited);
    saveReminder(context, transaction, edited.nagSeconds === stored.nagSeconds ? warned : nagFromNow(context, warned));
  }

  #whomToAsk(sessionId: string, wakesAgent: boolean | undefined): Pick<ValidReminder, 'action' | 'wakesAgent'> {
    const hasAgent = this.#context.agent.hasAgent(sessionId);
    if (wakesAgent && !hasAgent) throw new DogearError('agent/failed', worded('agents.noneHere'));
    return { action: 'ask', ...((wakesAgent ?? hasAgent) && { wakesAgent: true }) };
  }

  async #about({
    sessionId = '',
    messageId,
    messageSeq,
    quote,
  }: ArgsOf<'reminder.add'>): Promise<{ messageId: string; quote: Quote } | undefined> {
    if (messageId === undefined) return undefined;
    const { seq, message } = await this.#context.messages.find({ sessionId, messageId, messageSeq });
    const { wordsAsShown } = await import('../../../../shared/session/shown-text.ts');
    const isMarkdown = message.source.kind === 'model' || message.source.note === true;
    const text = quote?.trim() || wordsAsShown(partsOf(shownContent(message)), isMarkdown);
    return { messageId, quote: { sessionId, seq, text: asQuote(text) } };
  }

  /** What of the reminder's skips and postponements would hold after the edit. */
  #afterEdit(
    stored: ValidReminder,
    edited: ValidReminder,
    request: ArgsOf<'reminder.preview'>,
  ): Partial<PreviewOptions> {
    const context = this.#context;
    const isRetimed = changesRule(request) || movesTimes(stored, edited);
    if (isRetimed && isSingle(edited.rule)) return {};
    const { settled, putOff } = carriedOver(context, stored, edited, request);
    const carried = new Set(settled.values());
    const givenBack = new Set<number>();
    const putOffTo = [...putOff.values()];
    for (const { id, nextAt, postponedFrom } of postponementsOf(context, stored)) {
      if (!isRetimed && nextAt) putOffTo.push(Date.parse(nextAt));
      else if (!putOff.has(id)) givenBack.add(Date.parse(postponedFrom));
    }
    const isSettled = (instant: number): boolean =>
      carried.has(instant) || (!givenBack.has(instant) && context.history.isSettled(stored.id, instant));
    return { isSettled, putOffTo };
  }

  async #requireSentence({ text, locale, zone, someday }: ArgsOf<'capture.preview'>): Promise<Sentence> {
    const context = parseContextFor(this.#context, fixedZone(zone), { locale });
    if (mayTakeLong(text)) return readApart('wholeSentence', text, context, someday);
    return (await loadSentenceReader()).requireSentence(text, context, someday);
  }

  #captureSession(transaction: Transaction): string {
    const { settings, sessions, conversations } = this.#context;
    const usual = sessions.find(settings.get('captureSessionId') ?? '');
    if (usual?.archivedAt === null) return usual.id;
    const { id } = conversations.create(transaction, CAPTURE_SESSION_TITLE);
    settings.set('captureSessionId', id);
    return id;
  }
}
