import { Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { dateFormat } from '../../../shared/date-formats.ts';
import { DAY } from '../../../shared/instants.ts';
import { t } from '../../../shared/locales/window/index.ts';
import type { PhoneStatus, StrayMessage } from '../../../shared/phone.ts';
import { locale } from '../../i18n.ts';
import { showPage } from '../../stores/navigation.ts';
import { useSettings, useZone } from '../../stores/settings.ts';
import { useNow } from '../../ui/Time.tsx';
import { momentInWords } from '../../ui/time-words.ts';
import { inWords } from '../reminders/actions.ts';
import './phone.css';

export function coverInWords({ coveredUntil }: PhoneStatus, now: number, zone: string): string {
  if (!coveredUntil || Date.parse(coveredUntil) < now) return t('phone.notCovered');
  const until = Date.parse(coveredUntil);
  const byWeekday = dateFormat(locale, { weekday: 'long', hour: '2-digit', minute: '2-digit', timeZone: zone });
  return t('phone.covered', {
    time: until < now + 6 * DAY ? byWeekday.format(until) : momentInWords(until, now, zone),
  });
}

/** Names the first `most`. */
export function strayInWords(messages: StrayMessage[], most: number): string {
  const names = messages
    .slice(0, most)
    .map(({ title, at }) => (title === null ? inWords(at) : t('archive.one', { title })));
  return t('phone.mayStillRing', {
    n: messages.length,
    names: [...names, ...(messages.length > most ? ['…'] : [])].join(', '),
  });
}

function showPhoneSettings(): void {
  showPage('settings');
  requestAnimationFrame(() => document.querySelector('.phone-settings')?.closest('section')?.scrollIntoView());
}

/** Under the list, so that it is in view wherever a reminder is changed. */
export function PhoneNote(): ReactNode {
  const phone = useSettings((state) => state.phone);
  const now = useNow();
  const zone = useZone();
  const { address, mayStillRing, fault, lostAt } = phone;
  const warnings = [
    mayStillRing.length > 0 && strayInWords(mayStillRing, 2),
    fault && t('phone.failing'),
    lostAt && t('phone.mayHaveLost'),
  ].filter((warning) => typeof warning === 'string');
  if (!address && warnings.length === 0) return null;
  return (
    <button type="button" className="phone-note small" onClick={showPhoneSettings}>
      <Smartphone />
      <span className="grow">
        {address && <span className="muted">{coverInWords(phone, now, zone)}</span>}
        {phone.waiting > 0 && !fault && <span>{t('phone.waiting', { n: phone.waiting })}</span>}
        <span aria-live="polite">
          {warnings.map((warning) => (
            <strong key={warning}>{warning}</strong>
          ))}
        </span>
      </span>
    </button>
  );
}
