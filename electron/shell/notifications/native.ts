import { randomUUID } from 'node:crypto';
import { Notification } from 'electron';
import { WordedError } from '../../../shared/errors.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { Desktop, DesktopNotification } from './desktop.ts';

/** A system that holds notifications back, in a quiet mode say, reports neither outcome. */
const TAKEN_AS_SHOWN_AFTER = 5000;

/** macOS and Windows. */
export function nativeDesktop(platform: NodeJS.Platform): Desktop {
  // Held until withdrawn, even after "close": a collected notification loses its click, and Windows keeps it on offer.
  const held = new Map<string, Notification>();

  /** By id: what a press does. The index is that of a button, and none is a click on the notification itself. */
  const actions = new Map<string, (index: number | undefined) => void>();
  /** Presses that started Dogear, until their notifications are taken over. */
  const earlyPresses = new Map<string, number | undefined>();

  // On Windows a press after quitting comes only here. Any other may come both here and to its notification.
  if (platform === 'win32')
    Notification.handleActivation(({ type, actionIndex, arguments: given }) => {
      const id = new URLSearchParams(given).get('tag') ?? '';
      const index = type === 'action' ? actionIndex : undefined;
      if (held.has(id)) actions.get(id)?.(index);
      else earlyPresses.set(id, index);
    });

  const press = ({ onClick, buttons }: DesktopNotification, index: number | undefined): void =>
    index === undefined ? onClick() : buttons[index]?.run();

  const listenTo = (id: string, shown: Notification, notification: DesktopNotification): void => {
    held.set(id, shown);
    actions.set(id, (index) => {
      // Windows takes a notification away at its first press, so a second is the same one again.
      if (platform === 'win32') actions.delete(id);
      press(notification, index);
    });
    shown.on('click', () => actions.get(id)?.(undefined));
    shown.on('action', ({ actionIndex }) => actions.get(id)?.(actionIndex));
    shown.on('close', ({ reason }) => reason === 'userCanceled' && notification.onDismissed?.());
  };
  const showAs = (id: string, notification: DesktopNotification): Promise<string> =>
    new Promise((resolve, reject) => {
      if (!Notification.isSupported()) throw new WordedError(worded('sessions.systemNoNotifications'));
      const { title, body, buttons, lasting } = notification;
      const labelled = buttons.map(({ label }) => ({ type: 'button' as const, text: label }));
      const shown = new Notification({
        id,
        title,
        body,
        actions: labelled,
        timeoutType: lasting ? 'never' : 'default',
      });
      listenTo(id, shown, notification);
      shown.on('show', () => resolve(id));
      shown.on('failed', (_event, error) => {
        held.delete(id);
        reject(new Error(error));
      });
      setTimeout(() => resolve(id), TAKEN_AS_SHOWN_AFTER);
      shown.show();
    });

  return {
    // Windows takes an id of at most 16 characters in some versions.
    show: (notification) => showAs(randomUUID().slice(-12), notification),
    async takeOver(notification, id) {
      const index = earlyPresses.get(id);
      if (earlyPresses.delete(id)) {
        press(notification, index);
        return null;
      }
      // Windows cannot list them, but one with the same id takes the old one's place.
      if (platform !== 'darwin') return showAs(id, notification);
      const shown = (await Notification.getHistory()).find((earlier) => earlier.id === id);
      if (shown) listenTo(id, shown, notification);
      return shown ? id : null;
    },
    async withdraw(id) {
      held.get(id)?.close();
      actions.delete(id);
      held.delete(id);
      if (platform === 'darwin') Notification.remove(id);
    },
  };
}
