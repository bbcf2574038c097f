import Sqlite, { type Database } from 'better-sqlite3';
import { isHttp } from '../../../shared/agent/models.ts';
import { NoticeBoard } from '../base/notice-board.ts';
import { SettingsStore } from '../base/settings.ts';
import { openReader } from '../store/open-store.ts';

function commandsIn(db: Database) {
  const settings = new SettingsStore(db, new NoticeBoard());
  return { settings, agents: settings.get('agents') ?? [], servers: settings.get('toolServers') ?? [] };
}

function confirmedIn(storePath: string): Set<string> {
  try {
    using db = openReader(storePath);
    const { agents, servers } = commandsIn(db);
    return new Set([
      ...agents.flatMap(({ command, unconfirmed }) => (unconfirmed ? [] : JSON.stringify(command))),
      ...servers.flatMap(({ target, unconfirmed }) => (unconfirmed ? [] : JSON.stringify(target))),
    ]);
  } catch {
    // A store that is damaged or missing vouches for nothing.
    return new Set();
  }
}

/** A backup may be anyone's. Marks each of its commands that the present store does not have, and gives how many. */
export function holdBackCommands(copy: string, storePath: string): number {
  const confirmed = confirmedIn(storePath);
  const db = new Sqlite(copy, { fileMustExist: true });
  try {
    // Dogear makes none, and one could take the marks off again.
    for (const name of db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'trigger'").pluck().all())
      db.exec(`DROP TRIGGER "${name.replaceAll('"', '""')}"`);
    let count = 0;
    const marked = <Item>(item: Item, command: unknown): Item => {
      if (confirmed.has(JSON.stringify(command))) return item;
      count++;
      return { ...item, unconfirmed: true };
    };
    const { settings, agents, servers } = commandsIn(db);
    const held = {
      agents: agents.map((agent) => marked(agent, agent.command)),
      servers: servers.map((server) => (isHttp(server.target) ? server : marked(server, server.target))),
    };
    if (count > 0) {
      settings.set('agents', held.agents);
      settings.set('toolServers', held.servers);
    }
    return count;
  } finally {
    db.close();
  }
}
