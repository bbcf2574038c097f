// Folds `rings`, `runs`, and the rows that snoozes and postponements had of their own, into occurrences.
// It spells out the shapes of both schemas, so that it keeps working whatever becomes of the code that reads them.
import { crc32 } from 'node:zlib';
import type { Database } from 'better-sqlite3';
import { CATALOGUE } from '../../../../shared/locales/messages/catalogue.ts';

const TABLES = `
  ALTER TABLE occurrences RENAME TO old_occurrences;
  DROP INDEX occurrences_done;

  -- No foreign key: they stay while their reminder is removed, so that undo is whole.
  CREATE TABLE occurrences (
    reminder_id TEXT NOT NULL,
    scheduled_at INTEGER NOT NULL,
    id TEXT NOT NULL,
    state TEXT NOT NULL,
    rings_at INTEGER NOT NULL,
    done_at INTEGER,
    -- Copies of what the details say of its run, kept for their indexes.
    run_id TEXT,
    run_session TEXT,
    details TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (reminder_id, scheduled_at, id)
  ) STRICT, WITHOUT ROWID;
  CREATE INDEX occurrences_open ON occurrences (reminder_id, state) WHERE state NOT IN ('done', 'skipped', 'missed', 'failed');
  CREATE INDEX occurrences_done ON occurrences (done_at, scheduled_at, reminder_id, id, rings_at) WHERE done_at IS NOT NULL;
  CREATE INDEX occurrences_by_run ON occurrences (run_id) WHERE run_id IS NOT NULL;
  CREATE INDEX occurrences_by_run_session ON occurrences (run_session, state) WHERE run_session IS NOT NULL;

  DROP INDEX reminders_by_parent;
  DROP INDEX removed_reminders_by_parent;
  ALTER TABLE reminders DROP COLUMN snooze_of;
  ALTER TABLE removed_reminders DROP COLUMN snooze_of;
  -- A copy of what the definition says: since when something of it has been due.
  ALTER TABLE reminders ADD COLUMN due_at INTEGER;
  ALTER TABLE removed_reminders ADD COLUMN due_at INTEGER;
  -- Small enough to stay in memory, where asking each reminder's session would read two pages.
  CREATE INDEX sessions_archived ON sessions (id) WHERE archived_at IS NOT NULL;
  CREATE INDEX reminders_already_due ON reminders (due_at, id) WHERE due_at IS NOT NULL;

  -- A message that was handed over before one that rings earlier. A phone that has been offline would miss it.
  ALTER TABLE phone_messages ADD COLUMN out_of_order INTEGER NOT NULL DEFAULT 0;

  UPDATE retries SET wording = wording_of(reason) WHERE wording IS NULL;
`;

const COLUMNS = 'id, session_id, status, next_at, armed_at, title, definition, checksum, extra_at, due_at';

// biome-ignore lint/suspicious/noExplicitAny: rows and JSON of two schemas, which no type of the present code describes
type Loose = Record<string, any>;

const iso = (instant: number): string => new Date(instant).toISOString();
const crcOf = (...values: unknown[]): number => crc32(values.map(String).join('\n'));
const checksumOfReminder = (row: Loose, definition: string): number =>
  crcOf(row.id, row.session_id, row.status, row.next_at, row.armed_at, row.title, definition);

let keysOfSentences: Map<string, string> | undefined;

/** Release 0.1.0 stored English alone. A sentence that is a whole message gets that message's key. */
function wordingOf(english: string | null): string | null {
  keysOfSentences ??= new Map(Object.entries(CATALOGUE).map(([key, { en }]) => [en, key]));
  const key = english === null || english.includes('{{') ? undefined : keysOfSentences.get(english);
  return key ? JSON.stringify({ key }) : null;
}

function parsed(json: string | null): Loose | undefined {
  try {
    return JSON.parse(json ?? '');
  } catch {
    return undefined;
  }
}

function said(message: string | null, wording: string | null = null): Loose | undefined {
  return message === null ? undefined : { message, wording: parsed(wording ?? wordingOf(message)) };
}

function ahead(at: number, id: string = iso(at)): Loose {
  return { id, scheduledAt: at, ringsAt: at, allDay: false, state: 'ahead', count: 1, lastAt: at, recordedAt: at };
}

function fromRecord(record: Loose, runRow: Loose | undefined, sessionId: string): Loose {
  const { scheduled_at: at, last_at, outcome, count, recorded_at, reason, wording, by_hand, done_at, snoozes } = record;
  // A damaged record is kept, and goes on failing its checksum.
  if (
    crcOf(record.reminder_id, at, last_at, outcome, count, recorded_at, reason, wording, by_hand, done_at, snoozes) !==
    record.checksum
  )
    return { id: `damaged+${at}`, scheduledAt: at, ringsAt: at, state: 'failed', damaged: record };

  const { title: _, text: __, deliveredAt: ___, ...details } = parsed(runRow?.details ?? null) ?? {};
  const run: Loose | undefined =
    runRow && details.sessionId ? { wakesAgent: false, ...details, id: runRow.id, state: runRow.state } : undefined;
  const isRunning = run?.state === 'waiting' || run?.state === 'running';
  const isQuiet = run?.quiet || reason === 'In dsh';
  const hasRung = (outcome === 'delivered' || outcome === 'failed') && !isRunning && !isQuiet;
  return {
    ...ahead(at, by_hand ? `${iso(at)}+1` : iso(at)),
    state: isRunning ? 'ahead' : done_at !== null || isQuiet ? 'done' : outcome === 'delivered' ? 'missed' : outcome,
    count,
    lastAt: last_at,
    outcome,
    recordedAt: recorded_at,
    late: (outcome === 'delivered' && recorded_at - at >= 60_000) || undefined,
    reason: said(reason, wording),
    doneAt: done_at ?? undefined,
    snoozes: parsed(snoozes),
    secondRing: record.second_ring ?? undefined,
    ring: hasRung ? { at: recorded_at, sessionId, messageSeq: null, missed: 0 } : undefined,
    run,
  };
}

function isSoundRing(ring: Loose): boolean {
  const columns =
    'reminder_id state kind session_id message_seq result scheduled_at delivered_at due_at all_day missed problem wording again warns_of';
  return crcOf(...columns.split(' ').map((column) => ring[column])) === ring.checksum;
}

function takeRing(definition: Loose, occurrences: Loose[], stored: Loose, snooze: Loose | undefined): void {
  const damage = {
    state: 'due',
    kind: 'occurrence',
    result: null,
    message_seq: null,
    all_day: 0,
    missed: 0,
    again: null,
    warns_of: null,
    wording: null,
  };
  const at = Math.abs(stored.scheduled_at) < 8e15 ? stored.scheduled_at : 0;
  const ring = isSoundRing(stored)
    ? stored
    : { ...stored, ...damage, due_at: at, delivered_at: at, problem: 'The record of whether this was done is damaged' };
  const until = ring.state === 'snoozed' ? snooze?.next_at : undefined;
  const warnsOf = ring.kind === 'warning' ? at : ring.warns_of;
  if (warnsOf !== null && ring.state !== 'done' && (ring.kind === 'warning' || !until)) {
    const ringsAt = until ?? (ring.kind === 'warning' ? ring.due_at : ring.delivered_at);
    const facts = { ringsAt: iso(ringsAt), rangAt: iso(ring.delivered_at), messageSeq: ring.message_seq };
    definition.warning = {
      of: iso(warnsOf),
      state: until ? 'snoozed' : 'due',
      ...facts,
      again: ring.again ? true : undefined,
    };
  }
  if (ring.kind === 'warning') return;

  let occurrence = occurrences.find((one) => one.scheduledAt === at && !one.damaged);
  if (!occurrence && ring.state === 'done') return;
  if (!occurrence) {
    occurrence = { ...ahead(at, `${iso(at)}+1`), outcome: 'delivered', recordedAt: ring.delivered_at };
    occurrences.push(occurrence);
  }
  const { delivered_at, session_id: sessionId, message_seq: messageSeq, missed } = ring;
  const extras = {
    result: ring.result ?? undefined,
    problem: said(ring.problem, ring.wording),
    again: ring.again ?? undefined,
  };
  occurrence.ring = { at: delivered_at, sessionId, messageSeq, missed, ...extras };
  if (ring.state === 'done') return;
  Object.assign(occurrence, {
    state: until ? 'ahead' : 'due',
    ringsAt: until ?? ring.due_at,
    allDay: until ? snooze?.parsed.rule.day !== undefined : ring.all_day === 1,
  });
  if (until)
    Object.assign(occurrence, {
      movedAt: Date.parse(snooze?.parsed.createdAt),
      snoozes: occurrence.snoozes ?? [{ until: iso(until) }],
    });
  if (definition.nagAt) definition.nagFrom = iso(ring.due_at);
}

/** The occurrence was recorded as skipped, and the postponement rang in its place. */
function takePostponement(occurrences: Loose[], { next_at, parsed: { postponedFrom, rule, createdAt } }: Loose): void {
  const from = Date.parse(postponedFrom);
  const place = occurrences.findIndex((one) => one.scheduledAt === from && one.state === 'skipped');
  const id = occurrences[place]?.id ?? `${postponedFrom}+${occurrences.length + 2}`;
  occurrences[place < 0 ? occurrences.length : place] = {
    ...ahead(from, id),
    ringsAt: next_at,
    allDay: 'day' in rule,
    movedAt: Date.parse(createdAt),
  };
}

/** What the row says of its occurrences. */
function sumUp(row: Loose, occurrences: Loose[]): void {
  const definition: Loose = row.parsed;
  const { rule, warning } = definition;
  // A one-off that has had its time needs no such mark, and must ring again if the clock turns out to have been ahead.
  if (row.status === 'ended' && !(rule.kind === 'once' && occurrences.some(({ id }) => id === rule.at)))
    definition.ruleEnded = true;
  if (rule.kind === 'someday') Object.assign(definition, { nagSeconds: undefined, warnSeconds: undefined });
  if (definition.wakesSession && definition.revision > 0) definition.titleEdited = true;

  const first = (times: unknown[]): number | null => {
    const known = times.filter((time) => typeof time === 'number' && !Number.isNaN(time)) as number[];
    return known.length > 0 ? Math.min(...known) : null;
  };
  const open = occurrences.filter(({ state }) => state === 'ahead');
  const warningAt = Date.parse(warning?.ringsAt);
  if (row.status !== 'paused') {
    row.next_at = first([row.next_at, ...open.map(({ run, ring, ringsAt }) => (ring || !run) && ringsAt)]);
    if (open.length > 0) row.status = 'active';
  }
  if (warning?.state === 'snoozed')
    definition.warnAt = iso(first([Date.parse(definition.warnAt), warningAt]) as number);
  row.extra_at = first([Date.parse(definition.nagAt), Date.parse(definition.warnAt)]);
  row.due_at = first([
    ...occurrences.map(({ state, ringsAt }) => state === 'due' && ringsAt),
    warning?.state === 'due' && warningAt,
  ]);
  Object.assign(definition, {
    dueAt: row.due_at === null ? undefined : iso(row.due_at),
    snoozeOf: undefined,
    postponedFrom: undefined,
  });
}

/** Whether a snooze or a postponement was still to ring for its reminder, or would once both were brought back. */
function isPending(child: Loose, parent: Loose, archivedRounds: Map<string, number>): boolean {
  if (child.status !== 'active' || child.next_at === null) return false;
  if (child.removed_at === null) return parent.removed_at === null;
  if (parent.removed_at !== null)
    return (
      parent.archive_round === child.archive_round &&
      (child.archive_round !== null || parent.removed_at === child.removed_at)
    );
  // The archive stopped the snooze of a one-off that had ended. Now it is the one-off that was stopped.
  return parent.status === 'ended' && child.archive_round === archivedRounds.get(child.session_id);
}

export function oneReminderOneRow(db: Database): void {
  db.function('wording_of', (english) => wordingOf(english as string | null));
  db.exec(TABLES);
  const all = (sql: string, ...values: unknown[]): Loose[] => db.prepare<unknown[], Loose>(sql).all(...values);
  const rows = all(`SELECT ${COLUMNS}, NULL AS removed_at, NULL AS archive_round FROM reminders
    UNION ALL SELECT ${COLUMNS}, removed_at, archive_round FROM removed_reminders`);
  for (const row of rows)
    if (checksumOfReminder(row, row.definition) === row.checksum) row.parsed = JSON.parse(row.definition);
  const byId = new Map(rows.map((row) => [row.id, row]));
  // One whose reminder is gone, damaged or in another session stood by itself, and stays a one-off.
  const parentOf = (row: Loose): Loose | undefined => {
    const parent = byId.get(row.parsed?.snoozeOf);
    return parent?.parsed &&
      parent.session_id === row.session_id &&
      (row.removed_at !== null || parent.removed_at === null)
      ? parent
      : undefined;
  };
  const families = Map.groupBy(rows, parentOf);
  const archivedRounds = new Map(
    all('SELECT id, archive_round FROM sessions WHERE archived_at IS NOT NULL').map((row) => [
      row.id,
      row.archive_round,
    ]),
  );
  const rings = new Map(all('SELECT * FROM rings').map((ring) => [ring.reminder_id, ring]));

  const named = COLUMNS.replace(/\w+/g, '@$&');
  const sql = {
    records: db.prepare<[string], Loose>('SELECT * FROM old_occurrences WHERE reminder_id = ?'),
    runs: db.prepare<[string], Loose>('SELECT * FROM runs WHERE reminder_id = ?'),
    add: db.prepare('INSERT INTO occurrences VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)'),
    drop: ['reminders', 'removed_reminders'].map((table) => db.prepare(`DELETE FROM ${table} WHERE id = ?`)),
    live: db.prepare(`INSERT INTO reminders (${COLUMNS}) VALUES (${named})`),
    removed: db.prepare(
      `INSERT INTO removed_reminders (${COLUMNS}, removed_at, archive_round) VALUES (${named}, @removed_at, @archive_round)`,
    ),
    onPhone: db.prepare('UPDATE phone_messages SET occurrence = ? WHERE reminder_id = ? AND occurrence = ?'),
  };

  for (const row of families.get(undefined) ?? []) {
    const runs = new Map(sql.runs.all(row.id).map((run) => [run.scheduled_at, run]));
    const occurrences = sql.records
      .all(row.id)
      .map((record) => fromRecord(record, runs.get(record.scheduled_at), row.session_id));
    if (row.parsed) {
      const children = families.get(row) ?? [];
      const pending = children.filter((child) => isPending(child, row, archivedRounds));
      const ring = rings.get(row.id);
      if (ring)
        takeRing(
          row.parsed,
          occurrences,
          ring,
          pending.find((child) => !child.parsed.postponedFrom),
        );
      for (const child of pending.filter((one) => one.parsed.postponedFrom)) {
        takePostponement(occurrences, child);
        sql.onPhone.run(Date.parse(child.parsed.postponedFrom), row.id, child.next_at);
      }
      sumUp(row, occurrences);
      const stopped =
        row.removed_at === null && row.status === 'active' && pending.find((child) => child.removed_at !== null);
      if (stopped) Object.assign(row, { removed_at: stopped.removed_at, archive_round: stopped.archive_round });
      for (const { id } of [row, ...children]) for (const drop of sql.drop) drop.run(id);
      const definition = JSON.stringify(row.parsed);
      sql[row.removed_at === null ? 'live' : 'removed'].run({
        ...row,
        definition,
        checksum: checksumOfReminder(row, definition),
      });
    }
    for (const { scheduledAt, id, state, ringsAt, doneAt = null, ...details } of occurrences) {
      const values = [
        row.id,
        scheduledAt,
        id,
        state,
        ringsAt,
        doneAt,
        details.run?.id ?? null,
        details.run?.sessionId ?? null,
        JSON.stringify(details),
      ];
      sql.add.run(...values, details.damaged ? -1 : crcOf(...values));
    }
  }
  db.exec('DROP TABLE runs; DROP TABLE rings; DROP TABLE old_occurrences');
}
