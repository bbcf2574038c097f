import { type ReactNode, useMemo, useState } from 'react';
import { encode } from 'uqr';
import { t } from '../../../shared/locales/window/index.ts';
import { worded } from '../../../shared/locales/wording.ts';
import type { PhoneStatus } from '../../../shared/phone.ts';
import { call } from '../../api.ts';
import { say, translate } from '../../i18n.ts';
import { useCall } from '../../queries.ts';
import { openDialog } from '../../stores/dialogs.ts';
import { changeSettings, useSettings, useZone } from '../../stores/settings.ts';
import { orReport, showToast } from '../../stores/toasts.ts';
import { announce } from '../../stores/undo.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button, onFirstClick } from '../../ui/Button.tsx';
import { Section } from '../../ui/Section.tsx';
import { useNow } from '../../ui/Time.tsx';
import { momentInWords } from '../../ui/time-words.ts';
import { coverInWords, strayInWords } from './PhoneNote.tsx';
import { askWhetherTestArrived, usePhoneTest } from './test-question.ts';
import './phone.css';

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

/** Only the user can tell whether a server of their own reaches their phone. */
function DidItArrive(): ReactNode {
  const answer = usePhoneTest((state) => state.answer);
  if (answer === 'none-asked') return null;
  return (
    <Alert>
      <p>{answer === 'no' ? say(worded('phone.ifNoTest')) : t('phone.didItArrive')}</p>
      <div className="row">
        <Button onPress={() => usePhoneTest.setState({ answer: 'none-asked' })}>{t('phone.arrived')}</Button>
        {answer === 'awaited' && (
          <Button onPress={() => usePhoneTest.setState({ answer: 'no' })}>{t('phone.notArrived')}</Button>
        )}
      </div>
    </Alert>
  );
}

async function sendTest(): Promise<void> {
  await call('phone.test', {});
  askWhetherTestArrived(useSettings.getState().phone.address);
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
  const now = useNow();
  const zone = useZone();
  const { othersUntil, details, buttons } = phone;
  const needsOnPhone = useSettings(({ settings }) => settings.needsOnPhone);
  const followsAgents = useCall('source.list', {})?.some(({ followed }) => followed);
  return (
    <>
      <p className="card-title">{coverInWords(phone, now, zone)}</p>
      {phone.waiting > 0 && <p>{t('phone.waitingWhy', { n: phone.waiting })}</p>}
      {othersUntil && <p>{t('phone.others', { time: momentInWords(Date.parse(othersUntil), now, zone) })}</p>}
      <Topic address={address} />
      <DidItArrive />
      <p className="muted">{t('phone.whoReads')}</p>
      <label className="row">
        <input
          type="checkbox"
          checked={details}
          onChange={({ target }) => orReport(call('phone.set', { details: target.checked }))}
        />
        {t('phone.details')}
      </label>
      {followsAgents && (
        <label className="row">
          <input
            type="checkbox"
            checked={needsOnPhone}
            onChange={({ target }) => orReport(changeSettings({ needsOnPhone: target.checked }))}
          />
          {t('needs.onPhone')}
        </label>
      )}
      {buttons !== 'all' && <p className="muted">{t(`phone.buttons.${buttons}`)}</p>}
      <div className="row">
        <Button onClick={onFirstClick(() => orReport(sendTest()))}>{t('phone.sendTest')}</Button>
        <Button onPress={() => openDialog({ kind: 'phone' })}>{t('phone.change')}</Button>
        <Button onClick={onFirstClick(() => orReport(turnOff()))}>{t('phone.turnOff')}</Button>
      </div>
    </>
  );
}

export function PhoneSettings(): ReactNode {
  const phone = useSettings((state) => state.phone);
  const now = useNow();
  const zone = useZone();
  const { address, fault, lostAt, mayStillRing } = phone;
  return (
    <Section title={t('phone.heading')} hint={t('phone.hint')}>
      <div className="phone-settings">
        {fault && (
          <Alert error>
            <p>{translate(fault.message, fault)}</p>
            <p>{t('phone.keepsTrying')}</p>
            {mayStillRing.length > 0 && <p>{strayInWords(mayStillRing, 20)}</p>}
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
