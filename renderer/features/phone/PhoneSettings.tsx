import { announce } from '../../stores/undo.ts';
import './phone.css';
import { t } from 'i18next';
import { type ReactNode, useMemo, useState } from 'react';
import { encode } from 'uqr';
import type { PhoneStatus } from '../../../shared/phone.ts';
import { call } from '../../api.ts';
import { translate } from '../../i18n.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { useSettings, useZone } from '../../stores/settings.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { Section } from '../../ui/Section.tsx';
import { useNow } from '../../ui/Time.tsx';
import { momentInWords } from '../../ui/time-words.ts';
import { coverInWords } from './PhoneNote.tsx';

function QrCode({ text }: { text: string }): ReactNode {
  const { data, size } = useMemo(() => encode(text, { border: 4 }), [text]);
  const squares = data.flatMap((row, y) => row.flatMap((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : [])));
  return (
    <svg role="img" aria-label={t('phone.code')} viewBox={`0 0 ${size} ${size}`} shapeRendering="crispEdges">
      <path d={squares.join('')} />
    </svg>
  );
}

function Topic({ address }: { address: string }): ReactNode {
  const [isAndroid, setIsAndroid] = useState(false);
  const { host, pathname, protocol } = new URL(address);
  const appLink = `ntfy://${host}${pathname}${protocol === 'http:' ? '?secure=false' : ''}`;
  const copy = async (): Promise<void> => {
    await call('shell.copy', { text: address });
    showToast({ topic: 'phone', text: t('phone.copied') });
  };
  return (
    <div className="phone-topic">
      <QrCode text={isAndroid ? appLink : address} />
      <div>
        <p>{t('phone.subscribe')}</p>
        <p className="code user-text">{address}</p>
        <div className="row">
          <Button look="chip" onPress={() => orReport(copy())}>
            {t('phone.copy')}
          </Button>
          <label className="row small">
            <input type="checkbox" checked={isAndroid} onChange={({ target }) => setIsAndroid(target.checked)} />
            {t('phone.android')}
          </label>
        </div>
      </div>
    </div>
  );
}

async function sendTest(): Promise<void> {
  await call('phone.test', {});
  showToast({ topic: 'phone', text: t('phone.testSent') });
}

async function turnOff(): Promise<void> {
  await call('phone.off', {});
  announce(
    {
      text: t('phone.turnedOff'),
      undo: () => call('phone.undoOff', {}),
      redo: () => call('phone.off', {}),
      isCurrent: () => useSettings.getState().phone.address === null,
    },
    'phone',
  );
}

function Connected({ phone, address }: { phone: PhoneStatus; address: string }): ReactNode {
  const [now, zone] = [useNow(), useZone()];
  const { othersUntil, details, buttons } = phone;
  return (
    <>
      <p className="card-title">{coverInWords(phone, now, zone)}</p>
      {phone.waiting > 0 && <p>{t('phone.waitingWhy', { n: phone.waiting })}</p>}
      {othersUntil && <p>{t('phone.others', { time: momentInWords(Date.parse(othersUntil), now, zone) })}</p>}
      <Topic address={address} />
      <p className="muted">{t('phone.whoReads')}</p>
      <label className="row">
        <input
          type="checkbox"
          checked={details}
          onChange={({ target }) => orReport(call('phone.set', { details: target.checked }))}
        />
        {t('phone.details')}
      </label>
      <p className="muted">
        {buttons !== 'none' && t('phone.buttons.expire')} {buttons !== 'all' && t(`phone.buttons.${buttons}`)}
      </p>
      <div className="row">
        <Button onClick={onFirstClick(() => orReport(sendTest()))}>{t('phone.test')}</Button>
        <Button onPress={() => openDialog({ kind: 'phone' })}>{t('phone.change')}</Button>
        <Button onClick={onFirstClick(() => orReport(turnOff()))}>{t('phone.turnOff')}</Button>
      </div>
    </>
  );
}

export function PhoneSettings(): ReactNode {
  const phone = useSettings((state) => state.phone);
  const [now, zone] = [useNow(), useZone()];
  const { address, fault, lostAt, mayStillRing } = phone;
  return (
    <Section title={t('phone.heading')} hint={t('phone.hint')}>
      <div className="phone-settings">
        {fault && (
          <Alert error>
            <p>{translate(fault.message, fault)}</p>
            <p>{t('phone.keepsTrying')}</p>
            {mayStillRing.length > 0 && <p>{t('phone.mayStillRing', { n: mayStillRing.length })}</p>}
          </Alert>
        )}
        {lostAt && <Alert error>{t('phone.lost', { time: momentInWords(Date.parse(lostAt), now, zone) })}</Alert>}
        {address ? (
          <Connected phone={phone} address={address} />
        ) : (
          <Button onPress={() => openDialog({ kind: 'phone' })}>{t('phone.connectAction')}</Button>
        )}
      </div>
    </Section>
  );
}
