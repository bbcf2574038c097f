import { create } from 'zustand';
import type { ArgsOf } from '../../shared/api/calls.ts';
import { t } from '../../shared/locales/window/index.ts';
import { PHONE_OFF, type PhoneStatus } from '../../shared/phone.ts';
import { knownZone } from '../../shared/schedule/zones.ts';
import { DEFAULT_SETTINGS, type DeviceZone, type Settings, type ShellStatus } from '../../shared/settings.ts';
import { SYNC_OFF, type SyncStatus } from '../../shared/sync.ts';
import { call } from '../api.ts';
import { followLanguage } from '../i18n.ts';
import { record } from './undo.ts';

interface SettingsState {
  settings: Settings;
  /** The core's word on the zone, so that times are shown in the zone in which they fire. Until then, the system's. */
  zone: DeviceZone;
  status: ShellStatus;
  phone: PhoneStatus;
  sync: SyncStatus;
}

export const useSettings = create<SettingsState>(() => ({
  settings: DEFAULT_SETTINGS,
  zone: { name: knownZone(new Intl.DateTimeFormat().resolvedOptions().timeZone) ?? 'UTC', source: 'system' },
  status: { notification: null, startAtLogin: false, shortcut: 'fine', captureCommand: '' },
  phone: PHONE_OFF,
  sync: SYNC_OFF,
}));

export async function loadSettings(): Promise<DeviceZone> {
  const stored = await call('settings.get', {});
  useSettings.setState(stored);
  followLanguage(stored.settings.language);
  return stored.zone;
}

export async function changeSettings(change: ArgsOf<'settings.set'>): Promise<void> {
  const { settings } = useSettings.getState();
  const before = Object.fromEntries(Object.keys(change).map((name) => [name, settings[name as keyof Settings]]));
  await call('settings.set', change);
  record({
    text: t('undo.setting'),
    undo: () => call('settings.set', before),
    redo: () => call('settings.set', change),
  });
}

export async function loadShellStatus(): Promise<void> {
  useSettings.setState({ status: await call('shell.status', {}) });
}

export async function loadOtherDevices(): Promise<void> {
  useSettings.setState({ phone: await call('phone.status', {}) });
  useSettings.setState({ sync: await call('sync.status', {}) });
}

export function useZone(): string {
  return useSettings((state) => state.zone.name);
}
