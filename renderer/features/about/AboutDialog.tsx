import './about.css';
import { Fragment, type ReactNode, useState } from 'react';
import { type About, PLACES, type Versions } from '../../../shared/about.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { call } from '../../api.ts';
import { explain } from '../../i18n.ts';
import { closeDialog } from '../../stores/dialogs.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { Logo } from '../../ui/Logo.tsx';
import { Modal } from '../../ui/Modal.tsx';

export function AboutDialog({ about: { versions, places } }: { about: About }): ReactNode {
  const [failure, setFailure] = useState<string>();
  const [copied, setCopied] = useState(false);
  const attempt = (work: Promise<unknown>): void => {
    setFailure(undefined);
    work.catch((error: unknown) => setFailure(explain(error)));
  };
  const lines = Object.entries(versions).map(([name, version]) => [
    t(`about.versions.${name as keyof Versions}`),
    version,
  ]);
  const copy = (): void =>
    attempt(call('shell.copy', { text: lines.map((line) => line.join(' ')).join('\n') }).then(() => setCopied(true)));
  const buttons = (
    <>
      <Button onPress={copy}>{t(copied ? 'about.copied' : 'about.copy')}</Button>
      <Button autoFocus onPress={closeDialog}>
        {t('common.close')}
      </Button>
    </>
  );
  return (
    <Modal title={t('commands.about')} buttons={buttons}>
      <p className="row">
        <Logo size={32} />
        <span className="grow">{t('about.summary')}</span>
      </p>
      <dl className="facts">
        {lines.map(([name, version]) => (
          <Fragment key={name}>
            <dt className="muted">{name}</dt>
            <dd className="user-text">{version}</dd>
          </Fragment>
        ))}
        {PLACES.filter((place) => places[place]).map((place) => (
          <Fragment key={place}>
            <dt className="muted">{t(`about.places.${place}`)}</dt>
            <dd className="row">
              <span className="grow user-text">{places[place]}</span>
              <Button aria-label={t(`about.open.${place}`)} onPress={() => attempt(call('shell.openPlace', { place }))}>
                {t('common.open')}
              </Button>
            </dd>
          </Fragment>
        ))}
      </dl>
      <p className="muted small">{t('about.logHint')}</p>
      {failure && <Alert error>{failure}</Alert>}
    </Modal>
  );
}
