import type { Database } from 'better-sqlite3';
import { parsedJson } from '../../../shared/json.ts';
import type { Evidence } from './state.ts';

/** What is known of a session's agent, and what the user has been told of it. */
export interface Known extends Evidence {
  hasProcess?: boolean;
  /** Of the state that is shown. The fields below are about that one state. */
  key?: string | undefined;
  /** It is, or was, a row of Needs you. */
  need?: { isDismissed?: boolean; ringsAt?: number | undefined; rangAt?: number } | undefined;
  /** Its turn finished unseen, and that is why the session is unread. */
  isMarked?: boolean;
}

export type Watch = 'often' | 'seldom' | null;

function prepare(db: Database) {
  return {
    one: db.prepare<[string], string>('SELECT known FROM agent_states WHERE session_id = ?').pluck(),
    watched: db
      .prepare<[], [string, Watch]>('SELECT session_id, watch FROM agent_states WHERE watch IS NOT NULL')
      .raw(),
    save: db.prepare<[string, Watch, string]>('INSERT OR REPLACE INTO agent_states VALUES (?, ?, ?)'),
  };
}

/** Writers must hold a queue slot. */
export class StateRows {
  readonly #sql: ReturnType<typeof prepare>;

  constructor(db: Database) {
    this.#sql = prepare(db);
  }

  /** A damaged row reads as none, and the log's next reading replaces it. */
  find(sessionId: string): Known | undefined {
    const text = this.#sql.one.get(sessionId);
    return text === undefined ? undefined : (parsedJson(text) as Known | undefined);
  }

  /** The sessions whose state may change with no change to their log. All that are in Needs you are among them. */
  watched(): Map<string, Watch> {
    return new Map(this.#sql.watched.all());
  }

  save(sessionId: string, known: Known, watch: Watch): void {
    this.#sql.save.run(sessionId, watch, JSON.stringify(known));
  }
}
