import { crc32 } from 'node:zlib';
import type { Database, Statement } from 'better-sqlite3';
import { DogearError } from '../../../shared/errors.ts';
import { toIso, toIsoOrNull } from '../../../shared/instants.ts';
import { worded } from '../../../shared/locales/wording.ts';
import { fold } from '../../../shared/search.ts';
import { archivedAncestor } from '../../../shared/session/delegation.ts';
import type { SessionHeader } from '../../../shared/session/events.ts';
import { displayTitle, type Layout, type SessionSummary } from '../../../shared/session/summary.ts';
import type { SourceKind } from '../../../shared/sources.ts';
import type { NoticeBoard } from '../base/notice-board.ts';
import type { Transaction } from '../base/queue.ts';
import { maskSecrets } from '../base/secrets.ts';
import { withSubagents } from '../store/erase-sessions.ts';

export interface SessionRow {
  id: string;
  title: string | null;
  preview: string;
  createdAt: number;
  updatedAt: number;
  cwd: string | null;
  parentId: string | null;
  delegated: 0 | 1;
  unread: 0 | 1;
  pinnedAt: number | null;
  archivedAt: number | null;
  archiveRound: number;
  archiveUnfinished: 0 | 1;
  sourceKind: SourceKind | null;
  sourceId: string | null;
  /** While a turn is open in the source: when it was last seen to move. */
  sourceTurnAt: number | null;
  /** Set if the user has moved it; empty for no project. */
  project: string | null;
  /** Null until the user or a first reminder has decided. */
  layout: Layout | null;
  place: string | null;
  isInbox: 0 | 1;
  /** As JSON. Only `setActivity` writes it. */
  activity: string | null;
  repository: string | null;
  /** Git's, one on each line, the latest last. */
  branches: string | null;
  /** Its title fails its checksum, and so reads as missing. It is kept until the session gets another. */
  titleDamaged?: true;
}

const SELECT = `SELECT id, title, preview, title_checksum, created_at, updated_at, cwd, parent_id, delegated, unread, pinned_at,
  archived_at, archive_round, archive_unfinished, source_kind, source_id, source_turn_at, project, layout, place, is_inbox, activity,
  repository, branches FROM sessions`;

type StoredRow = SessionRow & { titleChecksum: number };

function checksumOfTitle({ id, title, preview }: Pick<SessionRow, 'id' | 'title' | 'preview'>): number {
  return crc32(`${id}\n${title}\n${preview}`);
}

/** In the order of `SELECT`. better-sqlite3 would take twice as long to name them itself. */
function named(columns: unknown[]): StoredRow {
  return {
    id: columns[0],
    title: columns[1],
    preview: columns[2],
    titleChecksum: columns[3],
    createdAt: columns[4],
    updatedAt: columns[5],
    cwd: columns[6],
    parentId: columns[7],
    delegated: columns[8],
    unread: columns[9],
    pinnedAt: columns[10],
    archivedAt: columns[11],
    archiveRound: columns[12],
    archiveUnfinished: columns[13],
    sourceKind: columns[14],
    sourceId: columns[15],
    sourceTurnAt: columns[16],
    project: columns[17],
    layout: columns[18],
    place: columns[19],
    isInbox: columns[20],
    activity: columns[21],
    repository: columns[22],
    branches: columns[23],
  } as StoredRow;
}

function decode(columns: unknown[]): SessionRow {
  const row = named(columns);
  return checksumOfTitle(row) === row.titleChecksum ? row : { ...row, title: null, preview: '', titleDamaged: true };
}

function encodeTitle(id: string, given: Pick<SessionRow, 'title' | 'preview'>) {
  const title = given.title?.toWellFormed() ?? null;
  const preview = given.preview.toWellFormed();
  return { id, title, preview, titleChecksum: checksumOfTitle({ id, title, preview }) };
}

/** For the doctor, who also checks stores that have not been upgraded. */
export function withDamagedTitle(store: Database): string[] {
  const all = store
    .prepare<[], StoredRow>('SELECT id, title, preview, title_checksum AS titleChecksum FROM sessions')
    .all();
  return all.flatMap((row) => (checksumOfTitle(row) === row.titleChecksum ? [] : row.id));
}

type OneField = 'activity' | 'pinnedAt' | 'project' | 'unread' | 'repository' | 'branches';
type Select<Args extends unknown[]> = (...args: Args) => SessionRow[];
const FIRST_SCREEN = 60;
const LAST_DATE = Date.UTC(9999, 11, 31);

/** A log may hold any whole number as a time; a date can not. */
function asDate(time: number): number {
  return Math.min(Math.max(time, 0), LAST_DATE);
}

/** What a session is called outside its conversation. An automatic title is the start of a prompt, which may hold a key. */
export function titleOf(row: Parameters<typeof displayTitle>[0]): string {
  return maskSecrets(displayTitle(row));
}

function isArchived(row: SessionRow): DogearError {
  return new DogearError(
    'workspace/session-archived',
    worded('sessions.archivedRestoreFirst', { title: titleOf(row) }),
  );
}

export type ShownActivity = Pick<SessionSummary, 'activity' | 'agentSchedules'>;

/** Unmasked. A damaged value reads as none, and the next look at the agent mends it. */
export function activityIn({ activity }: SessionRow): ShownActivity {
  try {
    const [state = null, agentSchedules = []] = activity === null ? [] : JSON.parse(activity);
    return { activity: state, agentSchedules };
  } catch {
    return { activity: null, agentSchedules: [] };
  }
}

export function summarize(row: SessionRow): SessionSummary {
  const summary: SessionSummary = {
    id: row.id,
    title: row.title && maskSecrets(row.title),
    preview: maskSecrets(row.preview),
    archived: row.archivedAt !== null,
    archivedAt: toIsoOrNull(row.archivedAt),
    createdAt: toIso(asDate(row.createdAt)),
    updatedAt: toIso(asDate(row.updatedAt)),
    unread: row.unread === 1,
    pinnedAt: toIsoOrNull(row.pinnedAt),
    cwd: row.cwd,
    parentId: row.parentId,
    delegated: row.delegated === 1,
    source: row.sourceKind === null ? null : { kind: row.sourceKind, id: row.sourceId as string },
    runningInSource: row.sourceTurnAt !== null,
    activity: null,
    agentSchedules: [],
    repository: row.repository,
    branch: row.branches,
    project: (row.project ?? row.repository ?? row.cwd) || null,
    layout: row.layout ?? 'conversation',
  };
  // Not spread in above, which is slow in a long list.
  if (row.activity !== null) {
    const { activity, agentSchedules } = activityIn(row);
    summary.activity = activity?.detail ? { ...activity, detail: maskSecrets(activity.detail) } : activity;
    summary.agentSchedules = agentSchedules.map((task) => ({ ...task, label: maskSecrets(task.label) }));
  }
  if (row.branches?.includes('\n')) {
    summary.earlierBranches = row.branches.split('\n');
    summary.branch = summary.earlierBranches.pop() as string;
  }
  if (row.place !== null) summary.place = row.place;
  if (row.isInbox === 1) summary.isInbox = true;
  if (row.titleDamaged && row.title === null) summary.titleDamaged = true;
  return summary;
}

/** What the list shows of each session, kept apart from the logs so that listing reads none of them. */
export class SessionRows {
  readonly #db: Database;
  readonly #notices: NoticeBoard;
  readonly #all: Select<[{ archived: number | null }]>;
  readonly #page: Select<[string, number]>;
  readonly #first: Select<[]>;
  readonly #one: Select<[string]>;
  readonly #delegatedBy: Select<[string]>;
  readonly #withSourceTurn: Select<[]>;
  readonly #lists: Select<[]>;
  readonly #inbox: Select<[]>;
  readonly #untold = new Map<string, SessionSummary>();
  readonly #hasSubagent: Statement<[string]>;
  readonly #insert: Statement<[object]>;
  readonly #update: Statement<[object]>;
  readonly #setOne: Record<OneField, Statement<[string | number | null, string]>>;

  constructor(db: Database, notices: NoticeBoard) {
    const select = (sql: string): Select<unknown[]> => {
      const statement = db.prepare<unknown[], unknown[]>(sql).raw();
      return (...args) => statement.all(...args).map(decode);
    };
    this.#db = db;
    this.#notices = notices;
    this.#all = select(
      `${SELECT} WHERE @archived IS NULL OR (archived_at IS NOT NULL) = @archived ORDER BY updated_at DESC, id`,
    );
    this.#page = select(`${SELECT} WHERE id > ? ORDER BY id LIMIT ?`);
    this.#first = select(
      `SELECT * FROM (${SELECT} WHERE archived_at IS NULL ORDER BY updated_at DESC LIMIT ${FIRST_SCREEN})
       UNION ALL SELECT * FROM (${SELECT} WHERE pinned_at IS NOT NULL ORDER BY pinned_at DESC LIMIT ${FIRST_SCREEN})
       UNION ALL SELECT * FROM (${SELECT} WHERE layout = 'list' AND archived_at IS NULL ORDER BY place LIMIT ${FIRST_SCREEN})`,
    );
    this.#one = select(`${SELECT} WHERE id = ?`);
    this.#delegatedBy = select(`${SELECT} WHERE parent_id = ? AND delegated AND archived_at IS NULL`);
    this.#withSourceTurn = select(`${SELECT} WHERE source_turn_at IS NOT NULL ORDER BY source_turn_at`);
    this.#lists = select(`${SELECT} INDEXED BY sessions_lists WHERE layout = 'list' AND archived_at IS NULL`);
    this.#inbox = select(`${SELECT} INDEXED BY sessions_inbox WHERE is_inbox`);
    this.#hasSubagent = db.prepare('SELECT 1 FROM sessions WHERE parent_id = ? AND delegated');
    const setting = (column: string): Statement => db.prepare(`UPDATE sessions SET ${column} = ? WHERE id = ?`);
    this.#setOne = {
      activity: setting('activity'),
      pinnedAt: setting('pinned_at'),
      project: setting('project'),
      unread: setting('unread'),
      repository: setting('repository'),
      branches: setting('branches'),
    };
    this.#insert = db.prepare(
      `INSERT INTO sessions
         (id, title, preview, title_checksum, created_at, updated_at, cwd, parent_id, delegated, pinned_at, source_kind, source_id)
       VALUES (@id, @title, @preview, @titleChecksum, @createdAt, @updatedAt, @cwd, @parentId, @delegated, @pinnedAt, @sourceKind, @sourceId)`,
    );
    this.#update = db.prepare(
      `UPDATE sessions SET title = iif(@keepsTitle, title, @title), preview = iif(@keepsTitle, preview, @preview),
         title_checksum = iif(@keepsTitle, title_checksum, @titleChecksum), updated_at = @updatedAt, unread = @unread,
         created_at = @createdAt, cwd = @cwd, pinned_at = @pinnedAt, source_turn_at = @sourceTurnAt, project = @project,
         archived_at = @archivedAt, archive_round = @archiveRound, archive_unfinished = @archiveUnfinished,
         layout = @layout, place = @place, is_inbox = @isInbox
       WHERE id = @id`,
    );
  }

  list(archived?: boolean): SessionSummary[] {
    return this.#all({ archived: archived === undefined ? null : Number(archived) }).map(summarize);
  }

  /** The open sessions whose title holds these words, lists first and then the latest. Only those that are given are masked. */
  matching(words: string, most: number): SessionSummary[] {
    const folded = fold(words);
    return [...this.#lists(), ...this.#all({ archived: 0 }).filter(({ layout }) => layout !== 'list')]
      .values()
      .filter((row) => !row.delegated && fold(displayTitle(row)).includes(folded))
      .take(most)
      .map(summarize)
      .toArray();
  }

  page(after: string, limit: number): SessionSummary[] {
    return this.#page(after, limit).map(summarize);
  }

  /** Those that are not archived, in their order. */
  lists(): SessionRow[] {
    return this.#lists();
  }

  /** Open sessions that were made here and have this title, in any case. Lists come first. */
  ownTitled(title: string): { id: string }[] {
    return this.#db
      .prepare<[string], { id: string }>(
        `SELECT id FROM sessions WHERE title = ? COLLATE NOCASE AND source_kind IS NULL AND archived_at IS NULL
         ORDER BY layout IS NOT 'list', place`,
      )
      .all(title);
  }

  findInbox(): SessionRow | undefined {
    return this.#inbox()[0];
  }

  /** What the sidebar shows, with the parents that it is folded under, in a time that does not grow with the rest. */
  firstScreen(): SessionSummary[] {
    const found = new Map([...this.#first(), ...this.#inbox()].map((row) => [row.id, row]));
    for (const { parentId } of found.values()) {
      const parent = parentId !== null && !found.has(parentId) && this.find(parentId);
      if (parent) found.set(parent.id, parent);
    }
    return [...found.values()].map(summarize);
  }

  find(id: string): SessionRow | undefined {
    return this.#one(id)[0];
  }

  /** Those with a turn open in their source, the longest idle first. */
  withSourceTurn(): SessionRow[] {
    return this.#withSourceTurn();
  }

  /** The open sessions that this one delegated, at any remove. */
  delegatedBy(id: string): SessionRow[] {
    const found = new Map<string, SessionRow | undefined>([[id, undefined]]);
    for (const parentId of found.keys()) {
      for (const child of this.#delegatedBy(parentId)) if (!found.has(child.id)) found.set(child.id, child);
    }
    return [...found.values()].filter((row) => row !== undefined);
  }

  require(id: string): SessionRow {
    const row = this.find(id);
    if (!row) throw new DogearError('session/not-found', worded('sessions.noSessionId', { id }));
    return row;
  }

  archivedAncestor(id: string): SessionRow | undefined {
    return archivedAncestor(id, (next) => this.find(next));
  }

  requireOpen(id: string): SessionRow {
    const row = this.require(id);
    if (row.archivedAt !== null) throw isArchived(row);
    return row;
  }

  /** Nothing may be armed in a session that is put away with another, either. */
  requireArmable(id: string): SessionRow {
    const archived = this.archivedAncestor(id);
    if (archived) throw isArchived(archived);
    return this.require(id);
  }

  insert(
    transaction: Transaction,
    header: SessionHeader,
    facts: Pick<SessionRow, 'title' | 'preview' | 'updatedAt'> &
      Partial<Pick<SessionRow, 'pinnedAt' | 'delegated' | 'createdAt' | 'sourceKind' | 'sourceId'>>,
  ): SessionSummary {
    this.#insert.run({
      pinnedAt: null,
      delegated: header.delegationDepth ? 1 : 0,
      createdAt: header.createdAt,
      sourceKind: null,
      sourceId: null,
      ...facts,
      ...encodeTitle(header.id, facts),
      cwd: header.cwd ?? null,
      parentId: header.parentSession ?? null,
    });
    return this.#announce(transaction, this.require(header.id));
  }

  save(transaction: Transaction, row: SessionRow): SessionSummary {
    this.#update.run({
      ...row,
      ...encodeTitle(row.id, row),
      keepsTitle: Number(row.titleDamaged === true && row.title === null),
    });
    return this.#announce(transaction, row);
  }

  /** Much quicker than `save`, which writes every index of the table. */
  set<Field extends OneField>(
    transaction: Transaction,
    row: SessionRow,
    field: Field,
    value: SessionRow[Field],
  ): SessionSummary {
    this.#setOne[field].run(value, row.id);
    return this.#announce(transaction, { ...row, [field]: value });
  }

  /** Gives the row as it then is. */
  setActivity(transaction: Transaction, row: SessionRow, { activity, agentSchedules }: ShownActivity): SessionRow {
    const text = activity || agentSchedules.length > 0 ? JSON.stringify([activity, agentSchedules]) : null;
    if (text === row.activity) return row;
    this.set(transaction, row, 'activity', text);
    return { ...row, activity: text };
  }

  /** The session, if it is here, and its subagents at any remove. */
  withSubagents(id: string): string[] {
    return withSubagents(this.#db, [id]);
  }

  /** Its subagents follow it. */
  moveToProject(transaction: Transaction, id: string, project: string | null): SessionSummary {
    const move = (member: string): SessionSummary => this.set(transaction, this.require(member), 'project', project);
    if (this.#hasSubagent.get(id)) for (const member of this.withSubagents(id)) if (member !== id) move(member);
    return move(id);
  }

  #announce(transaction: Transaction, row: SessionRow): SessionSummary {
    const session = summarize(row);
    transaction.afterCommit(() => {
      if (this.#untold.size === 0) queueMicrotask(() => this.#tell());
      this.#untold.set(session.id, session);
    });
    return session;
  }

  /** One notice for a whole commit, however many sessions it changed. */
  #tell(): void {
    const sessions = [...this.#untold.values()];
    this.#untold.clear();
    this.#notices.publish({ type: 'sessions.changed', sessions });
  }
}
