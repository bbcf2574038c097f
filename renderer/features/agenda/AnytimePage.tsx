import './agenda.css';
import { Layers } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { byPlace } from '../../../shared/schedule/reminder.ts';
import { byRecency } from '../../../shared/session/summary.ts';
import { titleOf } from '../../i18n.ts';
import type { TimedView } from '../../stores/reminders.ts';
import { listsIn, useSessions } from '../../stores/sessions.ts';
import { Page } from '../../ui/Page.tsx';
import { ADD_LINE, heading, hint, section } from '../reminder-list/list-items.tsx';
import { BY_LIST } from '../reminder-list/ordering.ts';
import { ReminderList } from '../reminder-list/ReminderList.tsx';
import { useOpenRows } from '../reminders/open-rows.ts';
import { goToSession } from '../sessions/go-to-page.ts';
import { AddLine } from '../typing/AddLine.tsx';

function hasNoTime({ state }: TimedView): boolean {
  return state === 'someday';
}

/** What has no time, by list, in the sidebar's order. */
export function AnytimePage(): ReactNode {
  const rows = useOpenRows(hasNoTime);
  const sessions = useSessions((state) => state.byId);
  const items = useMemo(() => {
    const bySession = Map.groupBy(rows, ({ reminder }) => reminder.sessionId);
    const others = [...bySession.keys()]
      .flatMap((id) => sessions.get(id) ?? [])
      .filter(({ layout }) => layout !== 'list');
    const groups = [...listsIn(sessions), ...others.sort(byRecency)].flatMap((session) => {
      const name = (
        <button type="button" tabIndex={-1} onClick={() => goToSession(session.id)}>
          {titleOf(session)}
        </button>
      );
      return section(
        heading(session.id, name),
        bySession.get(session.id)?.sort((left, right) => byPlace(left.reminder, right.reminder)) ?? [],
      );
    });
    const line = <AddLine showsHere={({ rule }) => rule.kind === 'someday'} />;
    return [
      { key: ADD_LINE, content: line },
      ...(rows.length > 0 ? groups : [hint(t('anytime.none'), t('anytime.noneHint'))]),
    ];
  }, [rows, sessions]);
  return (
    <Page icon={Layers} title={t('anytime.heading')}>
      <ReminderList startsIn="rows" label={t('anytime.heading')} items={items} ordering={BY_LIST} hidesLists />
    </Page>
  );
}
