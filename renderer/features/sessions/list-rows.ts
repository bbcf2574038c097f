import { t } from 'i18next';
import { byRecency, type SessionSummary } from '../../../shared/session/summary.ts';
import type { Settings } from '../../../shared/settings.ts';
import { type SessionShelf, withDelegators } from '../../stores/sessions.ts';

export interface SessionEntry {
  session: SessionSummary;
  depth: number;
  children: number;
  /** It is unread, or something folded under it is. */
  unread: boolean;
}

export type ListRow = SessionEntry | { heading: string; path?: string };

export function shelve(
  sessions: ReadonlyMap<string, SessionSummary>,
  snoozedIds: ReadonlySet<string>,
): Partial<Record<SessionShelf, SessionSummary[]>> {
  return Object.groupBy([...sessions.values()].sort(byRecency), (session) => {
    if (session.archived) return 'archived';
    return withDelegators(session).some(({ id }) => snoozedIds.has(id)) ? 'snoozed' : 'open';
  });
}

/** Pinned sessions first; forks and delegated sessions under their parent, which rises with them. */
export function listRows(
  shelf: SessionSummary[],
  grouping: Settings['grouping'],
  expandedIds: ReadonlySet<string>,
): ListRow[] {
  const here = new Map(shelf.map((session) => [session.id, session]));
  const isPinned = (session: SessionSummary): boolean => session.pinnedAt !== null && !session.archived;
  const children = new Map<SessionSummary, Set<SessionSummary>>();
  const tops = new Set<SessionSummary>();
  const holdsUnread = new Set<SessionSummary>();
  for (const session of shelf) {
    const lineage = [session];
    for (let next = session; !isPinned(next); ) {
      const parent = here.get(next.parentId ?? '');
      if (!parent) break;
      // Sessions that name each other as parents are listed side by side.
      if (lineage.includes(parent)) {
        lineage.length = lineage.indexOf(parent) + 1;
        break;
      }
      lineage.push(parent);
      next = parent;
    }
    for (const [index, above] of lineage.slice(1).entries()) {
      children.set(above, (children.get(above) ?? new Set()).add(lineage[index] as SessionSummary));
      if (session.unread) holdsUnread.add(above);
    }
    tops.add(lineage.at(-1) as SessionSummary);
  }

  const entries = (session: SessionSummary, depth: number): SessionEntry[] => {
    const below = children.get(session);
    const expanded = below !== undefined && expandedIds.has(session.id);
    const entry = {
      session,
      depth,
      children: below?.size ?? 0,
      unread: session.unread || (!expanded && holdsUnread.has(session)),
    };
    return expanded ? [entry, ...[...below].flatMap((child) => entries(child, depth + 1))] : [entry];
  };
  const section = (heading: ListRow | false, members: SessionSummary[]): ListRow[] =>
    members.length > 0 ? [...(heading ? [heading] : []), ...members.flatMap((session) => entries(session, 0))] : [];
  const { pinned = [], rest = [] } = Object.groupBy(tops, (session) => (isPinned(session) ? 'pinned' : 'rest'));
  pinned.sort((left, right) => String(right.pinnedAt).localeCompare(String(left.pinnedAt)));
  const byProject = ([path, members]: [string | null, SessionSummary[]]): ListRow[] =>
    section(
      path ? { heading: path.split(/[\\/]/).findLast(Boolean) ?? path, path } : { heading: t('sessions.noProject') },
      members,
    );
  return [
    ...section({ heading: t('sessions.pinned') }, pinned),
    ...(grouping === 'project'
      ? [...Map.groupBy(rest, ({ cwd }) => cwd)].flatMap(byProject)
      : section(pinned.length > 0 && { heading: t('sessions.recent') }, rest)),
  ];
}
