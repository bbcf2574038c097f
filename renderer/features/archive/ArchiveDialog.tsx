import { type ReactNode, useMemo, useState } from 'react';
import type { TurnItem } from '../../../shared/agent/work.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { byPlace, type ScheduleItem } from '../../../shared/schedule/reminder.ts';
import { isSingle } from '../../../shared/schedule/rule.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { type ActivityItem, byWhetherItGoesOn } from '../../../shared/workspace.ts';
import { explain, language, translate } from '../../i18n.ts';
import { type ArchiveQuestion, closeDialog, openDialog } from '../../stores/dialogs.ts';
import { useReminders } from '../../stores/reminders.ts';
import { findSession } from '../../stores/sessions.ts';
import { useZone } from '../../stores/settings.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Modal } from '../../ui/Modal.tsx';
import { Time } from '../../ui/Time.tsx';
import { inWords } from '../reminders/actions.ts';
import { deadlineInWords } from '../reminders/RowTime.tsx';
import { RuleAndTime } from '../reminders/RuleAndTime.tsx';
import { StaysOnServer } from '../sync/StaysOnServer.tsx';
import {
  announceArchived,
  confirmArchive,
  itemsIn,
  nameSessions,
  restoreSessions,
  touchedBy,
  unfinishedIn,
} from './actions.ts';
import { GoingOn } from './GoingOn.tsx';
import './archive.css';

const MOST_UNFINISHED_NAMED = 100;

interface Entry {
  kind: string;
  item: ActivityItem;
}

/** As it is now, since it may have fired while the dialog was open. */
function WhenItRings({ item }: { item: ScheduleItem }): ReactNode {
  const view = useReminders((state) => state.views.get(item.id));
  const deviceZone = useZone();
  const { rule, zone, nextAt, nagAt } = view && item.rule ? view.reminder : item;
  if (view?.state === 'running') return <p className="muted small">{t('history.runs.running')}</p>;
  if (view?.state === 'snoozed' || view?.postponed) {
    const repeat = rule && !isSingle(rule) && ` · ${describeRule(rule, zone ?? deviceZone, language)}`;
    return (
      <p className="muted small">
        {t('archive.putOff', { time: inWords(view.at, view.allDay) })}
        {repeat}
      </p>
    );
  }
  // A to-do has no time to tell of, unless it has a deadline.
  if (rule?.kind === 'someday' && !nextAt)
    return view?.reminder.deadline && <p className="muted small">{deadlineInWords(view.reminder.deadline)}</p>;
  if (nagAt && !nextAt) return <p className="muted small">{t('archive.nagging', { time: inWords(nagAt) })}</p>;
  return <RuleAndTime rule={rule} zone={zone} nextAt={nextAt} />;
}

function Unfinished({ sessionIds }: { sessionIds: string[] }): ReactNode {
  const ordered = useReminders((state) => state.ordered);
  const rows = useMemo(() => unfinishedIn(sessionIds, ordered), [sessionIds, ordered]);
  if (rows.length === 0) return null;
  const heading = t('archive.unfinished', { count: rows.length });
  return (
    <>
      <h3 className="section-heading">{heading}</h3>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard */}
      <ul className="plain-list boxed-list unfinished" aria-label={heading} tabIndex={0}>
        {rows.slice(0, MOST_UNFINISHED_NAMED).map(({ reminder, at, allDay }) => (
          <li key={reminder.id} className="row">
            <span className="grow user-text">{reminder.title}</span>
            <span className="muted small">{inWords(at, allDay)}</span>
          </li>
        ))}
        {rows.length > MOST_UNFINISHED_NAMED && (
          <li className="muted">{t('desktop.more', { count: rows.length - MOST_UNFINISHED_NAMED })}</li>
        )}
      </ul>
    </>
  );
}

/** A kind that this window does not know is shown by its label alone. */
function Description({ kind, item }: Entry): ReactNode {
  const { state, at } = item as TurnItem;
  const turn = kind === 'turn';
  const label = (item as ScheduleItem).wakesSession ? t('archive.snooze') : item.label;
  return (
    <div className="grow">
      <p className="user-text card-title">{turn && state !== 'queued' ? t(`archive.turn.${state}`) : label}</p>
      {kind === 'schedule' && <WhenItRings item={item as ScheduleItem} />}
      {turn && (
        <p className="muted small">
          {at ? <Time at={at} /> : t(state === 'queued' ? 'work.queued.prompt' : 'archive.turn.kept')}
        </p>
      )}
    </div>
  );
}

export function ArchiveDialog(question: ArchiveQuestion): ReactNode {
  const { sessionIds, newIds, failures, done } = question;
  const [state, setState] = useState<{ busy?: boolean; error?: string }>({});
  const [removesFromServer, setRemovesFromServer] = useState(false);
  const reminders = useReminders((store) => store.byId);
  const [known] = useState(() => new Set<string>());
  for (const { id } of itemsIn(question.sessions, 'schedule')) if (reminders.has(id)) known.add(id);
  const views = useReminders((store) => store.views);
  // One that has been moved, deleted or used up meanwhile would no longer be stopped. If that is wrong, the core refuses again.
  const isStillIn = (sessionId: string, id: string): boolean =>
    reminders.has(id)
      ? reminders.get(id)?.sessionId === sessionId && reminders.get(id)?.status === 'active'
      : !known.has(id);
  const inListOrder = (sessionId: string, items: ActivityItem[]): ActivityItem[] =>
    findSession(sessionId)?.layout === 'list'
      ? items.sort((left, right) => byPlace(reminders.get(left.id) ?? left, reminders.get(right.id) ?? right))
      : items;
  const { stoppable, goingOn } = byWhetherItGoesOn(question.sessions);
  const groups = stoppable
    .map(({ sessionId, activity }) => ({
      sessionId,
      entries: activity.flatMap(({ kind, items }) =>
        inListOrder(
          sessionId,
          items.filter(({ id }) => isStillIn(sessionId, id)),
        ).map((item) => ({ kind, item })),
      ),
    }))
    .filter(({ entries }) => entries.length > 0);
  const entries = groups.flatMap((group) => group.entries);
  const onlyReminders = entries.every(({ kind }) => kind === 'schedule');
  const grouped = sessionIds.length > 1 || question.sessions.some(({ sessionId }) => sessionId !== sessionIds[0]);
  const someReminders = entries.some(({ kind }) => kind === 'schedule');
  const partlyDone = done.archivedIds.length + done.stoppedCount > 0;

  const confirm = (): void => {
    if (state.busy) return;
    setState({ busy: true });
    confirmArchive(
      question,
      [...entries.map(({ item }) => item), ...itemsIn(goingOn)].map(({ id }) => id),
      removesFromServer,
    ).then(
      () => setState({}),
      (error: unknown) => setState({ error: explain(error) }),
    );
  };
  const cancel = (): void => {
    closeDialog();
    if (done.archivedIds.length > 0) announceArchived(done);
  };
  const undo = (): void => {
    closeDialog();
    restoreSessions(touchedBy(done), true);
  };
  const buttons = (
    <>
      {/* Made anew when the list changes, so that the focus leaves the destructive button. */}
      <Button key={newIds.join() + failures.length} autoFocus onPress={cancel}>
        {t(partlyDone ? 'common.close' : 'common.cancel')}
      </Button>
      <Button look="primary" onPress={confirm}>
        {t(
          entries.length === 0
            ? goingOn.length > 0
              ? 'needs.archiveAnyway'
              : 'archive.action'
            : onlyReminders
              ? 'archive.confirm'
              : 'archive.confirmOther',
        )}
      </Button>
    </>
  );
  return (
    <Modal
      role="alertdialog"
      title={t('archive.question', { what: nameSessions(sessionIds) })}
      buttons={buttons}
      onClose={cancel}
    >
      {state.error && <Alert error>{state.error}</Alert>}
      {failures.map(({ sessionId, message, wording }) => (
        <Alert key={sessionId} error>
          {t('archive.failed', { what: nameSessions([sessionId]), message: translate(message, { wording }) })}
        </Alert>
      ))}
      {newIds.length > 0 && <Alert>{t('archive.changed')}</Alert>}
      {entries.length > 0 && (
        <p>
          {onlyReminders
            ? t(
                sessionIds.every((id) => findSession(id)?.layout === 'list')
                  ? 'archive.stillOpen'
                  : 'archive.reminders',
                { count: entries.length },
              )
            : t(someReminders ? 'archive.mixedWork' : 'archive.otherWork')}
        </p>
      )}
      {entries.length + failures.length + goingOn.length === 0 && <p>{t('archive.nothingLeft')}</p>}
      {entries.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must be scrollable by keyboard
        <div className="boxed-list stopped-work" tabIndex={0}>
          {groups.map((group) => (
            <section key={group.sessionId}>
              {grouped && <h3 className="section-heading one-line">{nameSessions([group.sessionId])}</h3>}
              <ul className="plain-list">
                {group.entries.map(({ kind, item }) => (
                  <li key={item.id} className="row">
                    <Description kind={kind} item={item} />
                    {views.get(item.id)?.state === 'due' && <span className="tag">{t('today.due')}</span>}
                    {newIds.includes(item.id) && <span className="badge">{t('archive.new')}</span>}
                    {kind === 'schedule' && (item as ScheduleItem).rule && !(item as ScheduleItem).wakesSession && (
                      // A plain button, since there may be hundreds.
                      <button
                        type="button"
                        className="button chip"
                        aria-label={t('archive.moveNamed', { title: item.label })}
                        onClick={() =>
                          openDialog({
                            kind: 'reminder-move',
                            reminders: [
                              {
                                id: item.id,
                                title: item.label,
                                sessionId: group.sessionId,
                              },
                            ],
                            returnTo: question,
                          })
                        }
                      >
                        {t('reminders.moveAction')}
                      </button>
                    )}
                  </li>
                ))}
              </ul>
            </section>
          ))}
        </div>
      )}
      <GoingOn sessions={goingOn} isGrouped={grouped} newIds={newIds} />
      <StaysOnServer
        items={itemsIn(goingOn, 'sync')}
        newIds={newIds}
        removes={removesFromServer}
        onChange={setRemovesFromServer}
      />
      <Unfinished sessionIds={sessionIds} />
      {partlyDone ? (
        <div className="row">
          <p className="grow">
            {done.archivedIds.length > 0 && `${t('archive.alreadyArchived', { count: done.archivedIds.length })} `}
            {done.stoppedCount > 0 && t('archive.alreadyStopped', { count: done.stoppedCount })}
          </p>
          <Button onPress={undo}>{t('common.undo')}</Button>
        </div>
      ) : (
        <p className="muted">{t(someReminders ? 'archive.undoableOrMove' : 'archive.undoable')}</p>
      )}
    </Modal>
  );
}
