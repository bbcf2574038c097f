import { CalendarClock, CheckCheck } from 'lucide-react';
import { type ReactNode, useCallback, useEffect, useMemo } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { WARNING } from '../../../shared/schedule/reminder.ts';
import { rowInToday } from '../../../shared/schedule/view.ts';
import { titleOf } from '../../i18n.ts';
import type { ListedReminder } from '../../stores/dialogs.ts';
import { selectSession } from '../../stores/navigation.ts';
import { useOpenRows } from '../../stores/open-rows.ts';
import { type TimedView, useReminders } from '../../stores/reminders.ts';
import { findSession, useSessions } from '../../stores/sessions.ts';
import { useSettings, useZone } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { useWork } from '../../stores/work.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Alert } from '../../ui/Alert.tsx';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { markWhenShown } from '../../ui/once-drawn.ts';
import { Page } from '../../ui/Page.tsx';
import { useNow } from '../../ui/Time.tsx';
import { dateIn, endOfDay, startOfDay } from '../../ui/time-words.ts';
import { ApprovalCard, PendingWork } from '../composer/PendingWork.tsx';
import { ReviewButton } from '../import/ReviewDialog.tsx';
import { markDone, postpone, postponeActions } from '../reminders/actions.ts';
import { heading, ReminderList, section } from '../reminders/ReminderList.tsx';
import type { ListItem } from '../reminders/use-row-selection.ts';
import { useLoginOffer } from '../settings/LoginOffer.tsx';
import { Markdown } from '../transcript/Markdown.tsx';
import { AddButton, addOn } from './AddButton.tsx';
import { EmptyList } from './EmptyList.tsx';
import './agenda.css';

/** Work that is held up: by the user's approval, or until another try of a reminder's run. */
function useHeldUp(): Record<'approvals' | 'retries', ListItem[]> {
  const work = useWork((state) => state.bySession);
  return useMemo(() => {
    const item = (key: string, sessionId: string, card: ReactNode): ListItem => {
      const session = findSession(sessionId);
      const content = (
        <div key={key} className="waiting-run">
          <Button look="chip" onPress={() => selectSession(sessionId)}>
            {session ? titleOf(session) : t('common.open')}
          </Button>
          {card}
        </div>
      );
      return { key, content };
    };
    const all = [...work.values()];
    return {
      approvals: all.flatMap(({ sessionId, approval }) =>
        approval ? item(approval.id, sessionId, <ApprovalCard approval={approval} />) : [],
      ),
      retries: all.flatMap((one) =>
        one.retry && !one.approval && one.runs.length > 0
          ? item(`retry ${one.sessionId}`, one.sessionId, <PendingWork work={one} />)
          : [],
      ),
    };
  }, [work]);
}

function resultOf({ isResult, state, delivery }: ListedReminder): ReactNode {
  return (
    isResult &&
    state === 'due' &&
    delivery && (
      <div className="run-result reply">
        <Markdown text={delivery.text} />
      </div>
    )
  );
}

function groupOf({ state, isResult, occurrenceId, time }: TimedView, startOfToday: number) {
  const isWarning = occurrenceId === WARNING;
  if (state !== 'due') return 'later';
  if (isResult || isWarning) return isResult ? 'results' : 'warnings';
  return time < startOfToday ? 'overdue' : 'now';
}

/** For a first reminder that came from no form: from the palette, the command line, a model or an import. */
function StartAtLogin(): ReactNode {
  const isAnswered = useSettings(({ settings }) => settings.offeredStartAtLogin);
  const hasTime = useReminders(({ ordered }) => !isAnswered && ordered.some(({ state }) => state === 'upcoming'));
  const { checkbox, answer } = useLoginOffer(hasTime);
  return (
    checkbox && (
      <div className="row login-bar">
        {checkbox}
        <Button look="chip" onPress={() => orReport(answer())}>
          {t('common.save')}
        </Button>
      </div>
    )
  );
}

export function TodayPage(): ReactNode {
  const [now, zone] = [useNow(), useZone()];
  const [start, end, today] = [startOfDay(now, zone), endOfDay(now, zone), dateIn(now, zone)];
  const rows = useOpenRows(
    useCallback(
      (row: TimedView) =>
        (row.time < end || row.state === 'due' || row.warning !== undefined) && rowInToday(row, end) !== undefined,
      [end],
    ),
  );
  const { approvals, retries } = useHeldUp();
  useEffect(() => markWhenShown('today'), []);
  const complete = useSessions((state) => state.complete);
  const notShown = useSettings(({ status }) => Boolean(status.notification?.failure));

  const { items, due } = useMemo(() => {
    const groups = Object.groupBy(
      rows.map((row) => rowInToday(row, end) as TimedView),
      (row) => groupOf(row, start),
    );
    const { overdue = [], now: dueNow = [], results = [], warnings = [], later = [] } = groups;
    const toToday = (
      <Button look="chip" isDisabled={!complete} onClick={onFirstClick(() => orReport(postpone(overdue, 'today')))}>
        {t('today.moveToToday')}
      </Button>
    );
    return {
      due: { all: [...overdue, ...dueNow, ...results, ...warnings], tasks: [...overdue, ...dueNow] },
      items: [
        ...section(heading('approvals', t('today.approvals')), approvals),
        ...section(heading('overdue', t('today.overdue'), toToday), overdue),
        ...section(heading('now', t('today.due')), dueNow),
        ...section(heading('results', t('today.results')), results),
        ...section(heading('retries', t('today.retries')), retries),
        ...section(heading('later', t('today.later')), later),
        ...section(heading('warnings', t('today.warnings')), warnings),
      ],
    };
  }, [rows, approvals, retries, start, end, complete]);

  const tools = (
    <>
      <ReviewButton />
      {due.tasks.length > 1 && (
        <ActionMenu actions={() => postponeActions(due.tasks)}>
          <Button look="quiet" icon={CalendarClock} aria-label={t('today.postponeAll')} isDisabled={!complete}>
            <span className="when-roomy">{t('today.postponeAll')}</span>
          </Button>
        </ActionMenu>
      )}
      {due.all.length > 1 && (
        <Button
          look="quiet"
          icon={CheckCheck}
          aria-label={t('today.allDone')}
          isDisabled={!complete}
          onClick={onFirstClick(() => orReport(markDone(due.all)))}
        >
          <span className="when-roomy">{t('today.allDone')}</span>
        </Button>
      )}
      <AddButton date={today} />
    </>
  );
  return (
    <Page title={t('today.heading')} tools={tools}>
      <div className="list-page">
        {notShown && <Alert error>{t('today.notShown')}</Alert>}
        {items.length === 0 ? (
          <EmptyList title={t('today.none')} hint={t('today.noneHint')} onAdd={() => addOn(today)} />
        ) : (
          <ReminderList
            autoFocus
            label={t('today.heading')}
            items={items}
            hasDay={({ at }) => Date.parse(at as string) >= start}
            below={resultOf}
            onAdd={() => addOn(today)}
          />
        )}
        <StartAtLogin />
      </div>
    </Page>
  );
}
