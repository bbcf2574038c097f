import type { Words } from './locales/wording.ts';
import type { ActiveHours } from './schedule/reminder.ts';
import type { SourceKind } from './sources.ts';

export interface Settings {
  /** Used while the system does not say which zone it is in. */
  zoneIfUnknown: string | null;
  /** In Electron's accelerator form; empty for none. */
  captureShortcut: string;
  toldAboutBackground: boolean;
  /** The user has said yes or no to it. */
  offeredStartAtLogin: boolean;
  language: 'system' | 'en' | 'zh';
  /** Outside macOS, turning it on downloads a dictionary. */
  spellCheck: boolean;
  grouping: 'recency' | 'project';
  /** The user's standing instructions for the model. */
  instructions: string;
  /** When a day with no hour rings. */
  usualHour: string;
  /** No reminder nags in these hours. */
  quietHours: ActiveHours | null;
  /** The agents that are left out of Needs you. */
  quietAgents: SourceKind[];
  needsOnPhone: boolean;
  /** Whether ntfy also rings for synced lists. It does until the user has said. */
  ntfyForSynced: boolean | null;
}

export const DEFAULT_SETTINGS: Settings = {
  zoneIfUnknown: null,
  captureShortcut: 'CommandOrControl+Alt+K',
  toldAboutBackground: false,
  offeredStartAtLogin: false,
  language: 'system',
  spellCheck: false,
  grouping: 'recency',
  instructions: '',
  usualHour: '09:00',
  quietHours: { from: '22:00', until: '07:00' },
  quietAgents: [],
  needsOnPhone: false,
  ntfyForSynced: null,
};

export interface DeviceZone {
  name: string;
  /** `guess` is the last zone that was known, or UTC; the user should be asked. */
  source: 'system' | 'user' | 'guess';
}

/** How the desktop is treating Dogear. */
export interface ShellStatus {
  /** What became of the latest notification; null before the first. */
  notification: { at: string; failure: Words | null } | null;
  startAtLogin: boolean;
  shortcut: 'fine' | 'taken' | 'unconfirmed';
  /** Opens the quick reminder box, for a shortcut that the user makes in the desktop's settings. */
  captureCommand: string;
}
