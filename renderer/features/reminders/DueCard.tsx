import './reminders.css';
import { t } from 'i18next';
import { AlarmClock, Check } from 'lucide-react';
import type { ReactNode } from 'react';
import { remarksOn } from '../../../shared/schedule/remarks.ts';
import type { Delivery } from '../../../shared/schedule/reminder.ts';
import { call } from '../../api.ts';
import { language } from '../../i18n.ts';
import { orReport } from '../../stores/toasts.ts';
import { ActionMenu } from '../../ui/ActionMenu.tsx';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { Time } from '../../ui/Time.tsx';
import { snooze } from './actions.ts';

export function DueCard({ item, children }: { item: Delivery; children?: ReactNode }): ReactNode {
  const snoozes = t('due.snoozes', { returnObjects: true }).map((label) => ({
    label,
    run: () => orReport(snooze(item, label)),
  }));
  return (
    <article className="due-card" aria-label={item.title}>
      <div className="due-text">
        <p className="user-text card-title">{item.title}</p>
        {item.text && <p className="user-text due-details">{item.text}</p>}
        <p className="muted small">
          <Time at={item.scheduledAt} />
          {remarksOn(item, language).map((remark) => ` · ${remark}`)}
        </p>
        {children}
      </div>
      <div className="row">
        <ActionMenu actions={snoozes}>
          <Button icon={AlarmClock}>{t('due.snooze')}</Button>
        </ActionMenu>
        <Button icon={Check} onClick={onFirstClick(() => orReport(call('reminder.done', { id: item.reminderId })))}>
          {t('due.done')}
        </Button>
      </div>
    </article>
  );
}
