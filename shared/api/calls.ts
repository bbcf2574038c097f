import { z } from 'zod';
import { type About, type InstalledCommand, PLACES } from '../about.ts';
import type { ToolServer } from '../agent/models.ts';
import { DogearError } from '../errors.ts';
import {
  LONGEST_NOTE,
  LONGEST_REMINDER_TEXT,
  LONGEST_REMINDER_TITLE,
  LONGEST_SEARCH,
  LONGEST_SESSION_TITLE,
  MOST_SESSIONS_AT_ONCE,
  MOST_STEPS,
} from '../limits.ts';
import type { AgendaDay, Delivery, Occurrence, Reminder, RulePreview } from '../schedule/reminder.ts';
import type { SearchAnswer } from '../search.ts';
import type { SessionDetail, SessionSummary } from '../session/summary.ts';
import type { TranscriptPage } from '../session/transcript.ts';
import type { DeviceZone, Settings, ShellStatus } from '../settings.ts';
import type { BackupFile, CalendarExport, CalendarImport, ImportReport } from '../transfer.ts';
import type { ArchiveResult, RestoreResult } from '../workspace.ts';
import { agentCalls, newToolServer } from './agent-calls.ts';
import { clockTime, duration, id, instant, locale, position, text, title, when, zone } from './arguments.ts';
import { takes } from './call.ts';
import { exportFormat, transferCalls } from './transfer-calls.ts';

const sessionIds = z.array(id).min(1).max(MOST_SESSIONS_AT_ONCE);
const page = { after: z.string(), limit: z.int().min(1).max(5000) };
const sessionTitle = title(LONGEST_SESSION_TITLE);
const reminderTitle = title(LONGEST_REMINDER_TITLE);
const reminderText = text('text', LONGEST_REMINDER_TEXT);
const note = text('note', LONGEST_NOTE).regex(/\S/, 'The note is blank.');

/** What bounds the cost of a reminder that asks the model. Null is no bound, or the usual number of steps. */
const runLimits = {
  activeHours: z
    .strictObject({ from: clockTime, until: clockTime })
    .refine(({ from, until }) => from !== until, 'The active hours start and end at the same time.')
    .nullable()
    .optional(),
  dailyCap: z.int().min(1, 'The daily cap must be 1 or more.').nullable().optional(),
  maxSteps: z
    .int()
    .refine((steps) => steps >= 1 && steps <= MOST_STEPS, `A run can have from 1 to ${MOST_STEPS} steps.`)
    .nullable()
    .optional(),
};

/** What the core answers, for the window and the command line alike. */
export const coreCalls = {
  ...agentCalls,
  ...transferCalls,
  'session.list': takes({ archived: z.boolean().optional() }).gives<SessionSummary[]>(),
  /** Enough to draw the list. The rest follows in pages, by id. */
  'workspace.firstScreen': takes({}).gives<{ sessions: SessionSummary[]; reminders: Reminder[] }>(),
  'session.page': takes(page).gives<SessionSummary[]>(),
  'reminder.page': takes(page).gives<Reminder[]>(),
  /** With no title, it is named after its first message. */
  'session.create': takes({ title: sessionTitle.optional() }).gives<SessionSummary>(),
  'session.rename': takes({ sessionId: id, title: sessionTitle }).gives<SessionSummary>(),
  'session.show': takes({ sessionId: id }).gives<SessionDetail>(),
  'session.transcriptBefore': takes({ sessionId: id, before: position.optional() }).gives<TranscriptPage>(),
  'session.transcriptFrom': takes({ sessionId: id, from: position }).gives<TranscriptPage>(),
  'session.addNote': takes({ sessionId: id, text: note }).gives<{ sessionId: string; messageId: string }>(),
  'session.setPinned': takes({ sessionIds, pinned: z.boolean() }).gives<SessionSummary[]>(),
  /** Gives the one-off reminder that brings it back. Deleting that ends the snooze. */
  'session.snooze': takes({
    sessionId: id,
    when,
    note: reminderText.optional(),
    locale: locale.optional(),
  }).gives<Reminder>(),
  'session.markRead': takes({ sessionId: id }).gives<SessionSummary>(),

  /** `stop` lists the items that the user was shown and agreed to stop; `true` agrees to all, unseen. */
  'workspace.archive': takes({
    sessionIds,
    stop: z.union([z.literal(true), z.array(id)]).optional(),
  }).gives<ArchiveResult>(),
  /** For good, and only archived ones. */
  'workspace.delete': takes({ sessionIds }).gives<{ deleted: string[] }>(),
  'workspace.restore': takes({ sessionIds, withStopped: z.boolean().optional() }).gives<RestoreResult>(),

  'reminder.preview': takes({
    when,
    zone: zone.optional(),
    locale: locale.optional(),
    activeHours: runLimits.activeHours,
  }).gives<RulePreview>(),
  'reminder.add': takes({
    sessionId: id,
    when,
    title: reminderTitle,
    text: reminderText.optional(),
    zone: zone.optional(),
    locale: locale.optional(),
    ask: z.boolean().optional(),
    lateLimit: duration.nullable().optional(),
    ...runLimits,
  }).gives<Reminder>(),
  /** Refused unless `revision` is the stored one. A null `zone` follows the device; a null `lateLimit` is none. */
  'reminder.update': takes({
    id,
    revision: position,
    when: when.optional(),
    title: reminderTitle.optional(),
    text: reminderText.optional(),
    zone: zone.nullable().optional(),
    locale: locale.optional(),
    ask: z.boolean().optional(),
    lateLimit: duration.nullable().optional(),
    ...runLimits,
  }).gives<Reminder>(),
  'reminder.get': takes({ id }).gives<Reminder>(),
  'reminder.list': takes({ sessionId: id.optional(), all: z.boolean().optional() }).gives<Reminder[]>(),
  'reminder.upcoming': takes({ most: z.int().min(1).max(1000) }).gives<Reminder[]>(),
  'reminder.listStopped': takes({ sessionId: id }).gives<Reminder[]>(),
  'reminder.pause': takes({ id }).gives<Reminder>(),
  'reminder.resume': takes({ id }).gives<Reminder>(),
  'reminder.skip': takes({ id }).gives<Reminder>(),
  'reminder.runNow': takes({ id }).gives<Reminder>(),
  /** Gives the one-off reminder that the snooze is stored as. */
  'reminder.snooze': takes({ id, when, locale: locale.optional() }).gives<Reminder>(),
  'reminder.done': takes({ id }).gives<Reminder>(),
  'reminder.move': takes({ id, sessionId: id }).gives<Reminder>(),
  'reminder.delete': takes({ id }).gives<Reminder>(),
  'reminder.undelete': takes({ id }).gives<Reminder>(),
  'reminder.history': takes({
    id,
    before: instant.optional(),
    limit: z.int().min(1).optional(),
  }).gives<Occurrence[]>(),

  'capture.preview': takes({ text: when, locale: locale.optional() }).gives<RulePreview & { title: string }>(),
  'capture.add': takes({ text: when, locale: locale.optional() }).gives<Reminder>(),
  'agenda.days': takes({ from: z.iso.date(), days: z.int().min(1).max(62) }).gives<AgendaDay[]>(),
  /** With `unannounced`, only those whose desktop notification is still owed. */
  'due.list': takes({ unannounced: z.boolean().optional() }).gives<Delivery[]>(),
  'due.markAnnounced': takes({
    items: z.array(z.strictObject({ reminderId: id, scheduledAt: instant })),
  }).gives<null>(),

  /** Without `wait`, it answers from what has been indexed so far. */
  'search.run': takes({
    query: text('search', LONGEST_SEARCH),
    archived: z.boolean().optional(),
    limit: z.int().min(1).max(1000).optional(),
    wait: z.boolean().optional(),
  }).gives<SearchAnswer>(),
  'search.rebuild': takes({}).gives<null>(),

  'settings.get': takes({}).gives<{ settings: Settings; zone: DeviceZone }>(),
  'settings.set': takes({
    zoneIfUnknown: zone.optional(),
    captureShortcut: z.string().max(60).optional(),
    language: z.enum(['system', 'en', 'zh']).optional(),
    spellCheck: z.boolean().optional(),
    grouping: z.enum(['recency', 'project']).optional(),
    toldAboutBackground: z.boolean().optional(),
  }).gives<Settings>(),
};

/** What only the window can ask, since it needs the desktop. */
export const shellCalls = {
  /** Null when the picker is cancelled. */
  'shell.pickAndImport': takes({ folder: z.boolean() }).gives<ImportReport | null>(),
  'shell.importDshHome': takes({}).gives<ImportReport | null>(),
  /** Only the preload can make this call, with the files that the user dropped. */
  'shell.importDropped': takes({ paths: z.array(z.string().min(1)).min(1) }).gives<ImportReport | CalendarImport>(),
  /** For a log that the latest import found diverged. */
  'shell.keepBoth': takes({ path: z.string(), sessionId: id }).gives<ImportReport>(),
  'shell.pickAndExport': takes({ sessionId: id, title: z.string(), format: exportFormat }).gives<{
    path: string;
  } | null>(),
  'shell.pickAndBackUp': takes({}).gives<{ path: string } | null>(),
  /** Works when the store does not open. */
  'shell.latestBackup': takes({}).gives<BackupFile | null>(),
  /** Sets the present data aside. False if the picker is cancelled. */
  'shell.restore': takes({ from: z.enum(['latest', 'picked', 'nothing']) }).gives<boolean>(),
  'shell.reopenStore': takes({}).gives<null>(),
  'shell.pickAndImportCalendar': takes({}).gives<CalendarImport | null>(),
  'shell.pickAndExportCalendar': takes({}).gives<CalendarExport | null>(),
  'shell.about': takes({}).gives<About>(),
  'shell.openPlace': takes({ place: z.enum(PLACES) }).gives<null>(),
  'shell.installCommand': takes({}).gives<InstalledCommand>(),
  'shell.status': takes({}).gives<ShellStatus>(),
  'shell.testNotification': takes({}).gives<ShellStatus>(),
  'shell.setStartAtLogin': takes({ enabled: z.boolean() }).gives<ShellStatus>(),
  /** Null when the user, asked by the system, does not want the program run. */
  'shell.addToolServer': takes(newToolServer).gives<ToolServer | null>(),
  /** Shows a native menu, and gives the position of the choice. */
  'shell.contextMenu': takes({ labels: z.array(z.string().max(200)).max(30) }).gives<number | null>(),
  'shell.showCapture': takes({}).gives<null>(),
  'shell.hasKeyring': takes({}).gives<boolean>(),
  'shell.copy': takes({ text: z.string().max(1_000_000) }).gives<null>(),
  'shell.closeCapture': takes({}).gives<null>(),
  'shell.openLink': takes({ url: z.url({ protocol: /^(https?|mailto)$/ }).max(8192) }).gives<null>(),
};

type Calls = typeof coreCalls & typeof shellCalls;
export type CoreCall = keyof typeof coreCalls;
export type ShellCall = keyof typeof shellCalls;
export type CallName = keyof Calls;
export type ArgsOf<Name extends CallName> = z.output<Calls[Name]['args']>;
export type ResultOf<Name extends CallName> = Required<Calls[Name]>['result'];

export type Handlers<Names extends CallName> = {
  [Name in Names]: (args: ArgsOf<Name>) => ResultOf<Name> | Promise<ResultOf<Name>>;
};

/** Checks a call's name and arguments, then runs its handler. */
export async function dispatch<Names extends CallName>(
  calls: Record<Names, { args: z.ZodType }>,
  handlers: Handlers<Names>,
  name: string,
  args: unknown,
): Promise<unknown> {
  if (!Object.hasOwn(calls, name)) throw new DogearError('api/unknown-call', `There is no call named "${name}".`);
  const parsed = calls[name as Names].args.safeParse(args, {
    error: (issue) => `${name}: "${issue.path?.join('.') || 'arguments'}" is not valid (${issue.code}).`,
  });
  if (parsed.success) return handlers[name as Names](parsed.data as never);
  const { message, path } = parsed.error.issues[0] as z.core.$ZodIssue;
  throw new DogearError('api/invalid-arguments', message, { details: { field: path.join('.') } });
}
