import type { Message, MessageBus } from 'dbus-native';
import { WordedError, wordsOf } from '../../../shared/errors.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { APP_ID } from '../platform/installation.ts';
import { persistence } from '../platform/linux-desktop.ts';
import type { Desktop, DesktopNotification } from './desktop.ts';

const SERVICE = 'org.freedesktop.Notifications';
const TARGET = { destination: SERVICE, path: '/org/freedesktop/Notifications', interface: SERVICE };
const BUS = { destination: 'org.freedesktop.DBus', path: '/org/freedesktop/DBus', interface: 'org.freedesktop.DBus' };
const PATIENCE = { timeout: 5000 };

function asText(text: string): string {
  return text.toWellFormed().replace(/[^\P{Cc}\n\t]/gu, '');
}

function withoutMarkup(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** A server that has restarted gives the same numbers to other programs' notifications, so a receipt names its server too. */
async function serverOn(bus: MessageBus): Promise<string> {
  const busId = await bus.invoke<string>({ ...BUS, member: 'GetId' }, PATIENCE);
  const owner = await bus.invoke<string>({ ...BUS, member: 'GetNameOwner', signature: 's', body: [SERVICE] }, PATIENCE);
  return `${busId}${owner}`;
}

/** The notification's number, if the server that showed it is still there. */
async function numberIn(receipt: string, bus: MessageBus): Promise<number | undefined> {
  const [server, number] = receipt.split(' ');
  return server === (await serverOn(bus).catch(() => undefined)) ? Number(number) : undefined;
}

/** Talks to Linux's notification server directly, since Electron offers neither its buttons nor its errors there. */
export function freedesktop(iconPath: string, activateWith: (token: string) => void): Desktop {
  /** The server sends it just before it reports the click. */
  let activation: { id: unknown; token: string } | undefined;
  const shown = new Map<unknown, DesktopNotification>();
  let connecting: Promise<MessageBus> | undefined;

  const hear = ({ interface: from, member, body: [id, key] = [] }: Message): void => {
    if (from !== SERVICE) return;
    if (member === 'NotificationClosed') {
      shown.get(id)?.onDismissed?.();
      shown.delete(id);
    }
    if (member === 'ActivationToken') activation = { id, token: String(key) };
    if (member !== 'ActionInvoked') return;
    if (key === 'default' && shown.has(id) && activation && activation.id === id) activateWith(activation.token);
    activation = undefined;
    if (key === 'default') shown.get(id)?.onClick();
    else shown.get(id)?.buttons[Number(key)]?.run();
  };
  const connect = async (): Promise<MessageBus> => {
    const { sessionBus } = (await import('dbus-native')).default;
    const bus = sessionBus();
    const lost = new Promise<never>((_, reject) =>
      bus.connection.on('error', reject).on('end', () => reject(new WordedError(worded('sessions.busClosed')))),
    );
    lost.catch(() => {
      connecting = undefined;
    });
    bus.connection.on('message', hear);
    await Promise.race([bus.watch(`type='signal',sender='${SERVICE}',interface='${SERVICE}'`), lost]);
    return bus;
  };

  const withBus = async <Result>(use: (bus: MessageBus) => Promise<Result>): Promise<Result> => {
    try {
      connecting ??= connect();
      const bus = await connecting.catch((error: unknown) => {
        connecting = undefined;
        throw error;
      });
      return await use(bus);
    } catch (error) {
      throw new WordedError(worded('sessions.noNotificationService', { cause: wordsOf(error) }), { cause: error });
    }
  };

  const notify = async (
    bus: MessageBus,
    notification: DesktopNotification,
    replacedNumber: number,
  ): Promise<string> => {
    const abilities = await bus.invoke<string[]>({ ...TARGET, member: 'GetCapabilities' }, PATIENCE);
    const [serverName = ''] = await bus.invoke<string[]>({ ...TARGET, member: 'GetServerInformation' }, PATIENCE);
    const { timeout, hints } = persistence(serverName, notification.lasting);
    const text = asText(notification.body);
    const body = [
      'Dogear',
      replacedNumber,
      iconPath,
      asText(notification.title),
      abilities.includes('body-markup') ? withoutMarkup(text) : text,
      ['default', t('common.open'), ...notification.buttons.flatMap(({ label }, index) => [String(index), label])],
      [['desktop-entry', ['s', APP_ID]], ...hints],
      timeout,
    ];
    const id = await bus.invoke<number>({ ...TARGET, member: 'Notify', signature: 'susssasa{sv}i', body }, PATIENCE);
    shown.set(id, notification);
    return `${await serverOn(bus)} ${id}`;
  };

  return {
    show: (notification) => withBus((bus) => notify(bus, notification, 0)),
    // Some servers tell only the sender of a click, so it is sent again in its own place.
    takeOver: (notification, receipt) =>
      withBus(async (bus) => {
        const number = await numberIn(receipt, bus);
        return number === undefined ? null : notify(bus, notification, number);
      }),
    withdraw: (receipt) =>
      withBus(async (bus) => {
        const number = await numberIn(receipt, bus);
        if (number === undefined) return;
        shown.delete(number);
        // It answers with an error if the notification has gone already.
        bus.invoke({ ...TARGET, member: 'CloseNotification', signature: 'u', body: [number] }, () => {});
      }),
  };
}
