import type { Database, Statement } from 'better-sqlite3';
import type { Connected } from '../../../shared/agent/connecting.ts';
import type { Connection, ToolServer } from '../../../shared/agent/models.ts';
import type { AgentCommand } from '../../../shared/agent/outside-agents.ts';
import type { settingsCalls } from '../../../shared/api/settings-calls.ts';
import { requireZone } from '../../../shared/schedule/zones.ts';
import { DEFAULT_SETTINGS, type DeviceZone, type Settings } from '../../../shared/settings.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import type { Feature } from './feature.ts';
import type { NoticeBoard } from './notice-board.ts';
import type { ChangeQueue, Transaction } from './queue.ts';

/** The zone, the zone data and the user's hours with which the stored next times were worked out. */
export interface TimeBasis {
  zone: string;
  source: string;
  data: string;
  hours?: string;
  /** Some reminders may still have the times of an earlier one. */
  unfinished?: true;
}

export interface FollowedFolder {
  kind: SourceKind;
  path: string;
  /** A session that arrives, and has been idle since before this, goes straight into the archive. */
  archiveIfIdleSince?: number;
}

export interface PhoneSpending {
  /** Requests that the server had not yet made up for, as of `at`. */
  burst: number;
  at: number;
  /** Messages, by the hour since 1970. */
  hours: Record<number, number>;
}

interface Stored {
  followedFolders: FollowedFolder[];
  preferences: Partial<Settings>;
  timesWorkedOutWith: TimeBasis;
  /** The latest time that the clock was seen to show, to within an hour. */
  clockLastSeen: number;
  /** Set in a store that was put in place from a backup. */
  wasRestored: true;
  /** Until its first opening has held back what may have run since the backup. */
  isNewlyRestored: boolean;
  /** The ids of the reminders that were not active in the store that a backup has just replaced. */
  stoppedBeforeRestore: string[];
  /** New with each restored backup. A command that was allowed under another mark is confirmed again. */
  restoreMark: string;
  /** The place in a list that was given out last. Each new one comes after it. */
  lastPlace: string;
  /** What the latest import of calendars or task files has made. It holds ids and hashes, and no words. */
  lastImport: {
    key: string;
    added: [id: string, kind: string, key: string][];
    /** How many earlier ones it has changed. Those changes can be taken back only until Dogear closes. */
    updated: number;
    sessionIds: string[];
    revisions: [uidHash: string, before: string | null][];
  } | null;
  connections: Connection[];
  toolServers: ToolServer[];
  agents: AgentCommand[];
  connectedAgents: Connected[];
  /** What was due before this is not sent to the phone: the channel was off, or the store that knew has been replaced. */
  phoneSince: number;
  phoneSpending: PhoneSpending;
  phoneLostAt: number;
}

export class SettingsStore {
  readonly #notices: NoticeBoard;
  readonly #read: Statement<[string], string>;
  readonly #write: Statement<[string, string]>;

  constructor(db: Database, notices: NoticeBoard) {
    this.#notices = notices;
    this.#read = db.prepare<[string], string>('SELECT value FROM settings WHERE name = ?').pluck();
    this.#write = db.prepare('INSERT OR REPLACE INTO settings (name, value) VALUES (?, ?)');
  }

  /** A damaged value reads as unset: each has a default, and none is worth stopping reminders for. */
  get<Name extends keyof Stored>(name: Name): Stored[Name] | undefined {
    const value = this.#read.get(name);
    try {
      return value === undefined ? undefined : JSON.parse(value);
    } catch {
      return undefined;
    }
  }

  set<Name extends keyof Stored>(name: Name, value: Stored[Name]): void {
    this.#write.run(name, JSON.stringify(value));
  }

  preferences(): Settings {
    return { ...DEFAULT_SETTINGS, ...this.get('preferences') };
  }

  changePreferences(transaction: Transaction, change: Partial<Settings>): Settings {
    const zone = typeof change.zoneIfUnknown === 'string' ? { zoneIfUnknown: requireZone(change.zoneIfUnknown) } : {};
    this.set('preferences', { ...this.get('preferences'), ...change, ...zone });
    const settings = this.preferences();
    transaction.afterCommit(() => this.#notices.publish({ type: 'settings.changed', settings }));
    return settings;
  }
}

interface Dependencies {
  queue: ChangeQueue;
  settings: SettingsStore;
  deviceZone(): DeviceZone;
  afterChange(): Promise<void>;
}

export function settingsFeature({
  queue,
  settings,
  deviceZone,
  afterChange,
}: Dependencies): Feature<typeof settingsCalls> {
  return {
    handlers: {
      'settings.get': () => ({ settings: settings.preferences(), zone: deviceZone() }),
      'settings.set': async (change) => {
        const saved = await queue.change((transaction) => settings.changePreferences(transaction, change));
        await afterChange();
        return saved;
      },
    },
  };
}
