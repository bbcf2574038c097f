import type { Database } from 'better-sqlite3';
import type { ArgsOf } from '../../../shared/api/calls.ts';
import type { Worked } from '../../../shared/search.ts';
import { QUARTER_HOUR } from './indexer.ts';

export type WorkedQuery = Omit<ArgsOf<'search.worked'>, 'wait'>;

export function worked(index: Database, { from, to, perSession, limit = -1 }: WorkedQuery): Worked {
  const work = index
    .prepare<number[], Worked['work'][number]>(
      `SELECT session_id AS sessionId, ${perSession ? 'max(quarter)' : 'quarter'} * ${QUARTER_HOUR} AS at FROM worked
       WHERE quarter >= ? AND quarter < ? ${perSession ? 'GROUP BY session_id ORDER BY at' : 'ORDER BY quarter'} DESC LIMIT ?`,
    )
    .all(
      from ? Math.floor(Date.parse(from) / QUARTER_HOUR) : 0,
      to ? Date.parse(to) / QUARTER_HOUR : Number.MAX_SAFE_INTEGER,
      limit,
    );
  return { work };
}
