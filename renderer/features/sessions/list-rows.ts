import { t } from '../../../shared/locales/window/index.ts';
import { withDelegators } from '../../../shared/session/delegation.ts';
import { byRecency, type SessionSummary } from '../../../shared/session/summary.ts';
import type { Settings } from '../../../shared/settings.ts';
import type { MapView } from '../../stores/map-view.ts';
import { projectLabel } from '../../stores/projects.ts';
import { findSession, type SessionShelf } from '../../stores/sessions.ts';
import { dateHeading } from './date-headings.ts';

export interface SessionEntry {
  session: SessionSummary;
  depth: number;
  children: number;
  /** It is unread, or something folded under it is. */
  unread: boolean;
}

export interface ProjectHeading {
  heading: string;
  /** Empty for the sessions that have none. */
  project: string;
  collapsed: boolean;
  sessions: number;
  unread: boolean;
}

export type ListRow = SessionEntry | ProjectHeading | { heading: string };

interface Layout {
  grouping: Settings['grouping'];
  expandedIds: ReadonlySet<string>;
  collapsedProjects: string[];
  /** A date, such as "2027-02-15". */
  today: string;
  zone: string;
}

export function shelve(
  sessions: MapView<SessionSummary>,
  snoozedIds: ReadonlySet<string>,
): Partial<Record<SessionShelf, SessionSummary[]>> {
  return Object.groupBy([...sessions.values()].sort(byRecency), (session) => {
    if (session.archived) return 'archived';
    return snoozedIds.size > 0 && withDelegators(session.id, findSession).some(({ id }) => snoozedIds.has(id))
      ? 'snoozed'
      : 'open';
  });
}

/** Pinned sessions first; forks and delegated sessions under their parent, which rises with them. */
export function listRows(
  shelf: SessionSummary[],
  { grouping, expandedIds, collapsedProjects, today, zone }: Layout,
): ListRow[] {
  // This runs over every session at every change, and most have no family: they pass through no map or set.
  const parentIds = new Set(shelf.map(({ parentId }) => parentId));
  const parents = new Map(shelf.filter(({ id }) => parentIds.has(id)).map((session) => [session.id, session]));
  const isPinned = (session: SessionSummary): boolean => session.pinnedAt !== null && !session.archived;
  const children = new Map<SessionSummary, Set<SessionSummary>>();
  const tops: SessionSummary[] = [];
  const familyMovedAt = new Map<SessionSummary, string>();
  const holdsUnread = new Set<SessionSummary>();
  for (const session of shelf) {
    if (session.parentId === null && !parentIds.has(session.id)) {
      tops.push(session);
      continue;
    }
    const lineage = [session];
    for (let next = session; !isPinned(next); ) {
      const parent = parents.get(next.parentId ?? '');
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
    const top = lineage.at(-1) as SessionSummary;
    if (familyMovedAt.has(top)) continue;
    tops.push(top);
    familyMovedAt.set(top, session.updatedAt);
  }

  const rows: ListRow[] = [];
  const addEntry = (session: SessionSummary, depth: number): void => {
    const below = children.get(session);
    const expanded = below !== undefined && expandedIds.has(session.id);
    const unread = session.unread || (!expanded && holdsUnread.has(session));
    rows.push({ session, depth, children: below?.size ?? 0, unread });
    if (expanded) for (const child of below) addEntry(child, depth + 1);
  };

  const pinned = tops
    .filter(isPinned)
    .sort((left, right) => String(right.pinnedAt).localeCompare(String(left.pinnedAt)));
  const rest = tops.filter((session) => !isPinned(session));
  if (pinned.length > 0) rows.push({ heading: t('sessions.pinned') });
  for (const session of pinned) addEntry(session, 0);
  if (grouping === 'project') {
    for (const [project, members] of Map.groupBy(rest, (session) => session.project ?? '')) {
      const collapsed = collapsedProjects.includes(project);
      const unread = collapsed && members.some((session) => session.unread || holdsUnread.has(session));
      const heading = project ? projectLabel(project) : t('sessions.noProject');
      rows.push({ heading, project, collapsed, sessions: members.length, unread });
      for (const session of collapsed ? [] : members) addEntry(session, 0);
    }
    return rows;
  }
  let stretch: ReturnType<typeof dateHeading> | undefined;
  for (const session of rest) {
    const at = familyMovedAt.get(session) ?? session.updatedAt;
    if (!stretch || at < stretch.from) {
      stretch = dateHeading(at, today, zone);
      rows.push({ heading: stretch.heading });
    }
    addEntry(session, 0);
  }
  return rows;
}
