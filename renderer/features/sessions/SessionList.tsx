import { ChevronRight } from 'lucide-react';
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
} from 'react';
import { VList, type VListHandle } from 'virtua';
import { t } from '../../../shared/locales/window/index.ts';
import type { SessionSummary } from '../../../shared/session/summary.ts';
import { locale } from '../../i18n.ts';
import { targetSessions, useSessions } from '../../stores/sessions.ts';
import { showContextMenu } from '../../ui/ActionMenu.tsx';
import { act, sessionActions } from './actions.ts';
import { goToSession } from './go-to-page.ts';
import type { ListRow, ProjectHeading } from './list-rows.ts';
import { listed } from './listed.ts';
import { SessionRow, setExpanded } from './SessionRow.tsx';

const PAGE = 10;
const ROW_HEIGHT = 31;

/** A row acts for all of the chosen sessions if it is one of them. */
function standsFor(session: SessionSummary): SessionSummary[] {
  return useSessions.getState().chosenIds.has(session.id) ? targetSessions() : [session];
}

function choose(ids: Iterable<string>): void {
  useSessions.setState({ chosenIds: new Set(ids) });
}

function ProjectRow({ heading, project, collapsed, sessions, unread }: ProjectHeading): ReactNode {
  const toggle = (): void =>
    useSessions.setState(({ collapsedProjects: all }) => ({
      collapsedProjects: collapsed ? all.filter((other) => other !== project) : [...all, project],
    }));
  return (
    <h2 className="list-heading">
      <button type="button" className="row project-heading" title={project} aria-expanded={!collapsed} onClick={toggle}>
        <ChevronRight />
        <span className="grow one-line">{heading}</span>
        {unread && <span className="unread-dot" role="img" aria-label={t('sessions.unread')} />}
        {sessions.toLocaleString(locale)}
      </button>
    </h2>
  );
}

export function SessionList({ rows, label }: { rows: ListRow[]; label: string }): ReactNode {
  const list = useRef<VListHandle>(null);
  const [cursor, setCursor] = useState({ id: listed.cursorId, position: listed.position, hasFocus: false });
  const anchor = useRef('');
  const ids = useMemo(() => rows.filter((row) => 'session' in row).map((row) => row.session.id), [rows]);
  const rowOf = (id: string | null | undefined): number =>
    rows.findIndex((row) => 'session' in row && row.session.id === id);
  // When its session leaves the list, the cursor stays in place.
  const position = ids.includes(cursor.id) ? ids.indexOf(cursor.id) : Math.min(cursor.position, ids.length - 1);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it opens where the user left it, and scrolls for no other reason
  useEffect(() => {
    if (position > 0) list.current?.scrollToIndex(rowOf(ids[position]), { align: 'center' });
    Object.assign(listed, { cursorId: '', position: 0 });
  }, []);

  // Just after a launch, "all" has to wait for the rest of the list.
  const [choosingAll, setChoosingAll] = useState(false);
  const complete = useSessions((state) => state.complete);
  useLayoutEffect(() => {
    if (!choosingAll || !complete) return;
    setChoosingAll(false);
    choose(ids);
  }, [choosingAll, complete, ids]);

  const chooseUpTo = (id: string): void => {
    const ends = [ids.includes(anchor.current) ? anchor.current : (ids[position] ?? id), id].map((end) =>
      ids.indexOf(end),
    );
    anchor.current = ids[ends[0] ?? 0] ?? id;
    choose(ids.slice(Math.min(...ends), Math.max(...ends) + 1));
  };
  const toggle = (id: string): void => {
    anchor.current = id;
    choose(useSessions.getState().chosenIds.symmetricDifference(new Set([id])));
  };
  const onClick = (id: string, { shiftKey, ctrlKey, metaKey }: MouseEvent): void => {
    if (shiftKey) chooseUpTo(id);
    else if (ctrlKey || metaKey) toggle(id);
    else {
      Object.assign(listed, { ids, cursorId: id, position: ids.indexOf(id) });
      goToSession(id);
    }
  };
  const onKeyDown = (session: SessionSummary, event: KeyboardEvent): void => {
    const moveTo = (index: number) => (): void => {
      const to = Math.max(0, Math.min(index, ids.length - 1));
      const id = ids[to] as string;
      if (event.shiftKey) chooseUpTo(id);
      else anchor.current = id;

      list.current?.scrollToIndex(rowOf(id), { align: 'nearest' });
      setCursor({ id, position: to, hasFocus: true });
    };
    const keys: Record<string, (() => void) | false> = {
      ArrowDown: moveTo(position + 1),
      ArrowUp: moveTo(position - 1),
      PageDown: moveTo(position + PAGE),
      PageUp: moveTo(position - PAGE),
      Home: moveTo(0),
      End: moveTo(ids.length),
      ArrowRight: () => setExpanded(session.id, true),
      ArrowLeft: () => setExpanded(session.id, false),
      Escape: () => choose([]),
      Delete: !session.archived && (() => act('archive', standsFor(session))),
      x: !event.ctrlKey && !event.metaKey && (() => toggle(session.id)),
      a: (event.ctrlKey || event.metaKey) && (() => setChoosingAll(true)),
    };
    const action = keys[event.key.length === 1 ? event.key.toLowerCase() : event.key];
    if (!action) return;
    event.preventDefault();
    action();
  };
  return (
    <section className="session-list" aria-label={label}>
      <VList ref={list} data={rows} keepMounted={[Math.max(0, rowOf(ids[position]))]} itemSize={ROW_HEIGHT}>
        {(row) =>
          'session' in row ? (
            <SessionRow
              key={row.session.id}
              entry={row}
              isTabStop={row.session.id === ids[position]}
              takesFocus={cursor.hasFocus && row.session.id === ids[position]}
              onFocus={() => setCursor({ id: row.session.id, position: ids.indexOf(row.session.id), hasFocus: true })}
              // A row that is removed does not blur, so the next one takes the focus over.
              onBlur={() => setCursor((now) => (now.id === row.session.id ? { ...now, hasFocus: false } : now))}
              onClick={(event) => onClick(row.session.id, event)}
              onKeyDown={(event) => onKeyDown(row.session, event)}
              onContextMenu={() => showContextMenu(sessionActions(standsFor(row.session)))}
              onChoose={({ shiftKey }) => (shiftKey ? chooseUpTo : toggle)(row.session.id)}
            />
          ) : 'project' in row ? (
            <ProjectRow key={`project ${row.project}`} {...row} />
          ) : (
            <h2 key={`heading ${row.heading}`} className="one-line list-heading">
              {row.heading}
            </h2>
          )
        }
      </VList>
    </section>
  );
}
