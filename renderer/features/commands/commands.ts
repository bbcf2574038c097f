import { ALL_COMMANDS, type Command } from '../../../shared/commands.ts';
import { call } from '../../api.ts';
import { openDialog, useDialogs } from '../../stores/dialogs.ts';
import { showSearch } from '../../stores/navigation.ts';
import { findSession, selectedSession, targetSessions, useSessions } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';
import { take } from '../../stores/undo.ts';
import { focusSoon, isTyping, keepPlace } from '../../ui/focus.ts';
import { isPressed } from '../../ui/keys.ts';
import { installCommand, showAbout } from '../about/actions.ts';
import { backUp } from '../data/actions.ts';
import { openFind } from '../find/find-state.ts';
import { importLogs } from '../import/actions.ts';
import { exportCalendar, importCalendar } from '../import/calendar-actions.ts';
import { SEARCH_FIELD } from '../search/SearchField.tsx';
import { act, type SessionAction } from '../sessions/actions.ts';
import { goToPage, goToSession } from '../sessions/go-to-page.ts';
import { listed } from '../sessions/listed.ts';
import { newSession } from '../sessions/new-session.ts';
import { remindAboutCurrentMessage } from '../transcript/message-focus.ts';
import { newReminder } from '../typing/new-reminder.ts';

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

/** Through All sessions if the open one came from there, and otherwise through the sidebar. */
function step(by: number): void {
  const { selectedId } = useSessions.getState();
  const inSidebar = [...document.querySelectorAll<HTMLElement>('.sidebar [data-session]')].map(
    ({ dataset }) => dataset.session as string,
  );
  const isListed = listed.ids.includes(selectedId ?? '');
  const ids = isListed ? listed.ids : inSidebar;
  const id = ids[ids.indexOf(selectedId ?? '') + by];
  if (id && isListed) listed.cursorId = id;
  if (id && findSession(id)) goToSession(id);
}

const COMMANDS: Record<Command, () => void> = {
  newSession,
  newList: () => openDialog({ kind: 'session-title' }),
  capture: () => orReport(call('shell.showCapture', {})),
  importFiles: () => importLogs(false),
  importFolder: () => importLogs(true),
  follow: () => openDialog({ kind: 'sources' }),
  importCalendar,
  exportCalendar,
  backUp: () => orReport(backUp()),
  settings: () => goToPage('settings'),
  newReminder: () => newReminder(),
  remindAbout: remindAboutCurrentMessage,
  find: () => (document.querySelector('.session-pane') ? openFind() : COMMANDS.search()),
  outline: () => {
    const session = selectedSession();
    if (session) openDialog({ kind: 'outline', sessionId: session.id });
  },
  write: () => focusSoon(['.composer textarea', '.add-line input']),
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
    showSearch(useSessions.getState().query);
    // At once, or the first keys would be lost; and again, in case the sidebar was hidden.
    document.querySelector<HTMLInputElement>(SEARCH_FIELD)?.select();
    document.querySelector<HTMLInputElement>(SEARCH_FIELD)?.focus();
    focusSoon(SEARCH_FIELD, () => !document.activeElement?.closest('.search-results'));
  },
  inbox: () => goToPage('inbox'),
  anytime: () => goToPage('anytime'),
  today: () => goToPage('today'),
  upcoming: () => goToPage('upcoming'),
  logbook: () => goToPage('logbook'),
  sessions: () => goToPage('sessions'),
  archived: () => goToPage('sessions', 'archived'),
  tidy: () => goToPage('tidy'),
  catchUp: () => openDialog({ kind: 'catch-up' }),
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
  useDialogs.subscribe(({ dialog }) => dialog || keepPlace());
  useSessions.subscribe(
    (state, before) =>
      (['selectedId', 'shelf', 'page', 'showsHistory', 'complete'] as const).some(
        (key) => state[key] !== before[key],
      ) && keepPlace(),
  );
  window.addEventListener(
    'keydown',
    (event) => {
      const commands = isTyping() ? ALL_COMMANDS : [...OUTSIDE_TEXT, ...ALL_COMMANDS];
      const [command] = commands.find(([, accelerator]) => accelerator && isPressed(accelerator, event)) ?? [];
      if (!command || event.isComposing) return;
      event.preventDefault();
      runCommand(command);
    },
    { capture: true },
  );
}
