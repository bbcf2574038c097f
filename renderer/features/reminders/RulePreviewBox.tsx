import { describeDuration } from '../../../shared/schedule/wording.ts';
import './reminders.css';
import type { ReactNode } from 'react';
import { dateFormat } from '../../../shared/date-formats.ts';
import { MINUTE } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { RulePreview } from '../../../shared/schedule/reminder.ts';
import { isAllDay } from '../../../shared/schedule/rule.ts';
import { describeRule } from '../../../shared/schedule/wording.ts';
import { language, locale, say } from '../../i18n.ts';
import { useZone } from '../../stores/settings.ts';
import { Button } from '../../ui/Button.tsx';
import { inWords } from './actions.ts';

interface Props {
  /** A preview, or the words to show in its place. */
  preview: RulePreview | string;
  /** A day with no hour is shown as just that, since the hour depends on what is moved to it. */
  dayAlone?: boolean | undefined;
}

/** Always takes the same room, so that the controls below it do not move while they are being used. */
export function RulePreviewBox({ preview, dayAlone }: Props): ReactNode {
  const deviceZone = useZone();
  if (typeof preview === 'string') return <p className="rule-preview muted">{preview}</p>;
  const { rule, zone, next, wordings } = preview;
  const hasSeconds = !isAllDay(rule) && next.some((instant) => Date.parse(instant) % MINUTE !== 0);
  const timeStyle = dayAlone && isAllDay(rule) ? undefined : hasSeconds ? 'medium' : 'short';
  const format = dateFormat(locale, { dateStyle: 'full', timeStyle, timeZone: zone });
  const formatHere = dateFormat(locale, { weekday: 'short', hour: 'numeric', minute: '2-digit', timeZone: deviceZone });
  return (
    <div className="rule-preview">
      <p>
        <strong>{describeRule(rule, zone, language)}</strong>
        {zone !== deviceZone && <span className="muted"> · {zone}</span>}
      </p>
      {rule.kind === 'someday' && <p className="muted">{t('form.neverRings')}</p>}
      {rule.kind === 'wait' && (
        <p className="muted">
          {t('waits.givesUpAfter', { duration: describeDuration(rule.giveUpSeconds, 2, language) })}
        </p>
      )}
      {rule.kind === 'once' && next.length === 0 && (
        <p className="muted">{t('form.wasDue', { time: inWords(rule.at, isAllDay(rule)) })}</p>
      )}
      <ol className="plain-list">
        {next.map((instant) => (
          <li key={instant}>
            {format.format(new Date(instant))}
            {zone !== deviceZone && timeStyle && (
              <span className="muted"> · {t('form.here', { time: formatHere.format(new Date(instant)) })}</span>
            )}
          </li>
        ))}
      </ol>
      {wordings.map(say).map((note) => (
        <p key={note} className="preview-note">
          {note}
        </p>
      ))}
    </div>
  );
}

export function QuickTimes({
  phrases,
  onPick,
}: {
  phrases: readonly string[];
  onPick(phrase: string): void;
}): ReactNode {
  return (
    <div className="row chips">
      {phrases.map((phrase) => (
        <Button key={phrase} look="chip" onPress={() => onPick(phrase)}>
          {phrase}
        </Button>
      ))}
    </div>
  );
}
