import { BellMinus, BellPlus, BellRing } from 'lucide-react';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import type { ReminderChange } from '../../../shared/session/transcript.ts';
import { language } from '../../i18n.ts';
import { useReminders } from '../../stores/reminders.ts';
import { Time } from '../../ui/Time.tsx';
import { RuleAndTime } from '../reminders/RuleAndTime.tsx';

const ICONS = { created: BellPlus, updated: BellRing, deleted: BellMinus };

/** Shows the reminder as it is stored now, or as it was stored then if it is gone. Never what the model says of it. */
export function ChangeCard({ change, id, title, description, nextAt }: ReminderChange): ReactNode {
  const stored = useReminders((state) => state.byId.get(id));
  const Icon = ICONS[change];
  return (
    <article className="change-card" aria-label={t(`transcript.changes.${change}`)}>
      <Icon />
      <div className="grow">
        <p className="user-text">
          <span className="card-title">{stored?.title ?? title}</span>{' '}
          <span className="tag">{t(`transcript.changes.${stored ? change : 'deleted'}`)}</span>
        </p>
        {stored && !stored.damaged ? (
          <RuleAndTime rule={stored.rule} zone={stored.zone} nextAt={stored.nextAt} />
        ) : (
          <p className="muted small">
            {nextAt && <Time at={nextAt} />} {language === 'en' && description}
          </p>
        )}
      </div>
    </article>
  );
}
