import { Notification } from 'electron';
import type { Desktop } from './desktop.ts';

/** A system that holds notifications back, in a quiet mode say, reports neither outcome. */
const TAKEN_AS_SHOWN_AFTER = 5000;

/** macOS and Windows. */
export function nativeDesktop(): Desktop {
  // Held until withdrawn, even after "close": a collected notification loses its click, and Windows keeps it on offer.
  const held = new Set<Notification>();
  return ({ title, body, onClick, buttons, lasting }) =>
    new Promise((resolve, reject) => {
      if (!Notification.isSupported()) throw new Error('This system has no notifications.');
      const actions = buttons.map(({ label }) => ({ type: 'button' as const, text: label }));
      const notification = new Notification({ title, body, actions, timeoutType: lasting ? 'never' : 'default' });
      const withdraw = (): void => {
        held.delete(notification);
        notification.close();
      };
      held.add(notification);
      notification.on('click', onClick);
      notification.on('action', ({ actionIndex }) => buttons[actionIndex]?.run());
      notification.on('show', () => resolve(withdraw));
      notification.on('failed', (_event, error) => {
        held.delete(notification);
        reject(new Error(error));
      });
      setTimeout(() => resolve(withdraw), TAKEN_AS_SHOWN_AFTER);
      notification.show();
    });
}
