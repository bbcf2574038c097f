import { ALL_COMMANDS, type Command } from '../../../shared/commands.ts';
import { call } from '../../api.ts';
import { openDialog, useDialogs } from '../../stores/dialogs.ts';
import { selectSession, showShelf } from '../../stores/navigation.ts';
import { findSession, selectedSession, targetSessions, useSessions } from '../../stores/sessions.ts';
import { useSettings } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { take } from '../../stores/undo.ts';
import { focusSoon, PAGE_START } from '../../ui/focus.ts';
import { isPressed } from '../../ui/keys.ts';
import { dateIn } from '../../ui/time-words.ts';
import { installCommand, showAbout } from '../about/actions.ts';
import { backUp } from '../data/actions.ts';
import { openFind } from '../find/find-state.ts';
import { importLogs } from '../import/actions.ts';
import { exportCalendar, importCalendar } from '../import/calendar-actions.ts';
import { act, type SessionAction } from '../sessions/actions.ts';
import { goToPage } from '../sessions/go-to-page.ts';
import { newSession } from '../sessions/new-session.ts';
import { listed } from '../sessions/SessionList.tsx';
import { remindAboutCurrentMessage } from '../transcript/message-focus.ts';

const LIST_CURSOR = '.session-open[tabindex="0"]';

const TEXT_FIELDS = 'textarea, input:not([type="checkbox"])';

/** In a text field, these keys undo and redo typing. */
const OUTSIDE_TEXT: [Command, string][] = [
  ['undo', 'CmdOrCtrl+Z'],
  ['redo', 'CmdOrCtrl+Shift+Z'],
  ['redo', 'CmdOrCtrl+Y'],
];

function onTarget(id: SessionAction['id']): () => void {
  return () => {
    const focused = findSession(
      document.activeElement?.closest<HTMLElement>('[data-session]')?.dataset.session ?? null,
    );
    act(id, focused && useSessions.getState().chosenIds.size === 0 ? [focused] : targetSessions());
  };
}

function step(by: number): void {
  const { ids, position } = listed;
  const open = ids.indexOf(useSessions.getState().selectedId ?? '');
  // With none open, the cursor is where the last one was.
  const id = ids[open >= 0 ? open + by : position + Math.min(by, 0)];
  if (id) selectSession(id);
}

function goToShelf(shelf: 'open' | 'archived'): void {
  showShelf(shelf);
  focusSoon(LIST_CURSOR);
}

const COMMANDS: Record<Command, () => void> = {
  newSession,
  capture: () => orReport(call('shell.showCapture', {})),
  importFiles: () => importLogs(false),
  importFolder: () => importLogs(true),
  follow: () => openDialog({ kind: 'sources' }),
  importCalendar,
  exportCalendar,
  backUp: () => orReport(backUp()),
  settings: () => goToPage('settings'),
  newReminder: () => {
    const session = selectedSession();
    const date =
      useSessions.getState().page === 'today' ? dateIn(Date.now(), useSettings.getState().zone.name) : undefined;
    openDialog({ kind: 'reminder', sessionId: session && !session.archived ? session.id : undefined, date });
  },
  remindAbout: remindAboutCurrentMessage,
  find: () => (selectedSession() ? openFind() : COMMANDS.search()),
  outline: () => {
    const session = selectedSession();
    if (session) openDialog({ kind: 'outline', sessionId: session.id });
  },
  write: () => focusSoon('.composer textarea'),
  rename: onTarget('rename'),
  pin: onTarget('pin'),
  snooze: onTarget('snooze'),
  exportMarkdown: onTarget('exportMarkdown'),
  exportLog: onTarget('exportLog'),
  archive: onTarget('archive'),
  undo: () => take('undo'),
  redo: () => take('redo'),
  palette: () => openDialog({ kind: 'palette' }),
  search: () => {
    useSessions.setState({ listShown: true });
    // At once, or the first keys would be lost; and again, in case the list was hidden.
    document.querySelector<HTMLInputElement>('.search-field input')?.select();
    document.querySelector<HTMLInputElement>('.search-field input')?.focus();
    focusSoon('.search-field input');
  },
  today: () => goToPage('today'),
  upcoming: () => goToPage('upcoming'),
  logbook: () => goToPage('logbook'),
  sessions: () => goToShelf('open'),
  archived: () => goToShelf('archived'),
  tidy: () => goToPage('tidy'),
  previous: () => step(-1),
  next: () => step(1),
  shortcuts: () => openDialog({ kind: 'shortcuts' }),
  installCommand,
  about: showAbout,
};

export function runCommand(command: Command): void {
  if (!useDialogs.getState().dialog) COMMANDS[command]();
}

export function listenForShortcuts(): void {
  // What had the focus may be gone with a dialog or a session, and the keyboard would have to start from the top.
  const keepPlace = (): void =>
    focusSoon(useSessions.getState().page ? PAGE_START : LIST_CURSOR, () => document.activeElement === document.body);
  useDialogs.subscribe(({ dialog }) => dialog || keepPlace());
  useSessions.subscribe(
    ({ selectedId, shelf }, before) => ((!selectedId && before.selectedId) || shelf !== before.shelf) && keepPlace(),
  );
  window.addEventListener(
    'keydown',
    (event) => {
      const commands = document.activeElement?.matches(TEXT_FIELDS) ? ALL_COMMANDS : [...OUTSIDE_TEXT, ...ALL_COMMANDS];
      const [command] = commands.find(([, accelerator]) => accelerator && isPressed(accelerator, event)) ?? [];
      if (!command || event.isComposing) return;
      event.preventDefault();
      runCommand(command);
    },
    { capture: true },
  );
}
