import { repeats } from '../../../shared/schedule/rule.ts';
import './reminders.css';
import { Clock, Hourglass, Repeat } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { ScheduleItem } from '../../../shared/schedule/reminder.ts';
import { followsWallClock, isAllDay } from '../../../shared/schedule/rule.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { language } from '../../i18n.ts';
import { useZone } from '../../stores/settings.ts';
import { Time } from '../../ui/Time.tsx';

export function RuleAndTime({ rule, zone, nextAt }: Pick<ScheduleItem, 'rule' | 'zone' | 'nextAt'>): ReactNode {
  const deviceZone = useZone();
  if (!rule) return <p className="small damaged">{t('reminders.damaged')}</p>;
  const at = nextAt ?? (rule.kind === 'once' ? rule.at : null);
  return (
    <p className="muted small rule-and-time">
      {rule.kind === 'wait' ? <Hourglass /> : repeats(rule) ? <Repeat /> : <Clock />}
      <span className={rule.kind === 'wait' ? 'user-text' : undefined}>
        {at && <Time at={at} zone={zone} only={isAllDay(rule) ? 'day' : undefined} />}
        {at && ' · '}
        {describeRule(rule, zone ?? deviceZone, language)}
        {zone && zone !== deviceZone && followsWallClock(rule) && ` (${zone})`}
      </span>
    </p>
  );
}
