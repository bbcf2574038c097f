import { EventEmitter } from 'node:events';
import { expect, test, vi } from 'vitest';
import { nativeDesktop } from '../../electron/shell/notifications/native.ts';
import { autostartEntry, autostartPath } from '../../electron/shell/platform/autostart-entry.ts';

const made = vi.hoisted(() => []);
vi.mock('electron', () => ({
  Notification: class extends EventEmitter {
    static isSupported = () => true;
    static getHistory = async () => made;
    static remove = vi.fn();
    static handleActivation(activate) {
      made.activate = activate;
    }
    constructor({ id }) {
      super();
      this.id = id;
    }
    show = () => made.push(this);
    close = vi.fn();
  },
}));

test('on macOS and Windows, a button runs its action and a reported failure is passed on', async () => {
  const buttons = ['Snooze', 'Done'].map((label) => ({ label, run: vi.fn() }));
  const desktop = nativeDesktop('win32');
  const show = () => desktop.show({ title: 'T', body: '', onClick() {}, buttons, lasting: true });
  const [shown, refused] = [show(), show()];
  made[0].emit('show');
  made[0].emit('action', { actionIndex: 1 });
  made[1].emit('failed', {}, 'Not signed');
  await expect(refused).rejects.toThrow('Not signed');
  await desktop.withdraw(await shown);
  expect([...buttons.map(({ run }) => run), made[0].close].map(({ mock }) => mock.calls.length)).toEqual([0, 1, 1]);
});

test('on macOS, a notification from before a restart gets its buttons back, and is not shown again', async () => {
  const done = vi.fn();
  const notification = (run) => ({
    title: 'T',
    body: '',
    onClick() {},
    buttons: [{ label: 'Done', run }],
    lasting: true,
  });
  made.length = 0;
  const showing = nativeDesktop('darwin').show(notification(() => {}));
  made[0].emit('show');
  const [receipt, restarted] = [await showing, nativeDesktop('darwin')];
  expect(await restarted.takeOver(notification(done), receipt)).toBe(receipt);
  expect(await restarted.takeOver(notification(done), 'gone')).toBeNull();
  made[0].emit('action', { actionIndex: 0 });
  expect([made.length, done.mock.calls.length]).toEqual([1, 1]);
});

test('on Windows, a press that starts Dogear is carried out, and one that is reported twice counts once', async () => {
  const [snooze, done] = [vi.fn(), vi.fn()];
  const notification = {
    title: 'T',
    body: '',
    onClick() {},
    buttons: [snooze, done].map((run) => ({ label: 'B', run })),
  };
  made.length = 0;
  const desktop = nativeDesktop('win32');
  made.activate({ type: 'action', actionIndex: 1, arguments: 'type=action&action=1&tag=before' });
  expect([await desktop.takeOver(notification, 'before'), made.length]).toEqual([null, 0]);

  const shownAgain = desktop.takeOver(notification, 'other');
  made[0].emit('show');
  made.activate({ type: 'action', actionIndex: 0, arguments: `type=action&action=0&tag=${await shownAgain}` });
  made[0].emit('action', { actionIndex: 0 });
  expect([snooze.mock.calls.length, done.mock.calls.length]).toEqual([1, 1]);
});

test('an autostart entry keeps odd paths as single arguments', () => {
  expect(autostartEntry(['/opt/My App/dogear', '--data-dir=/a "b" $c 100% \\d'])).toContain(
    String.raw`Exec="/opt/My App/dogear" "--data-dir=/a \\"b\\" \\$c 100%% \\\\d"`,
  );
  expect(autostartPath({}, '/home/me')).toMatch(/^.home.me.\.config.autostart.dogear\.desktop$/);
});
