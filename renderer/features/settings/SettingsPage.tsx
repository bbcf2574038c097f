import { Settings } from 'lucide-react';
import { changeSettings } from '../../stores/settings.ts';
import { ConnectSettings } from '../agents/ConnectSettings.tsx';
import { SyncSettings } from '../sync/SyncSettings.tsx';
import './settings.css';
import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { DEFAULT_SETTINGS, type ShellStatus } from '../../../shared/settings.ts';
import { call } from '../../api.ts';
import { say } from '../../i18n.ts';
import { useSettings } from '../../stores/settings.ts';
import { orReport } from '../../stores/toasts.ts';
import { Alert } from '../../ui/Alert.tsx';
import { Button } from '../../ui/Button.tsx';
import { SelectField, zoneOptions } from '../../ui/Field.tsx';
import { keysInWords, ON_MAC } from '../../ui/keys.ts';
import { Page } from '../../ui/Page.tsx';
import { HeadingTag, Section } from '../../ui/Section.tsx';
import { Time } from '../../ui/Time.tsx';
import { installCommand, showAbout } from '../about/actions.ts';
import { AgentSettings } from '../agents/AgentSettings.tsx';
import { BackupSettings } from '../data/Backups.tsx';
import { exportCalendar, importCalendar } from '../import/calendar-actions.ts';
import { ModelSettings, ToolSettings } from '../models/ModelSettings.tsx';
import { PhoneSettings } from '../phone/PhoneSettings.tsx';
import { SourceSettings } from '../sources/SourceChoice.tsx';
import { HoursSettings } from './HoursSettings.tsx';

const SHORTCUTS = [
  DEFAULT_SETTINGS.captureShortcut,
  'CommandOrControl+Shift+Space',
  'Alt+Shift+R',
  'CommandOrControl+Alt+Enter',
];

function takeStatus(asking: Promise<ShellStatus>): void {
  orReport(asking.then((status) => useSettings.setState({ status })));
}

export function SettingsPage(): ReactNode {
  const { settings, zone, status } = useSettings();
  const { notification } = status;
  const shortcuts = [...new Set([...SHORTCUTS, settings.captureShortcut, ''])];
  return (
    <Page icon={Settings} title={t('settings.heading')}>
      <div className="settings">
        <div className="page-column">
          <HeadingTag value="h3">
            <h2 className="settings-part">{t('settings.parts.reminders')}</h2>
            <HoursSettings />
            <Section title={t('settings.notifications')} hint={t('settings.notificationsHint')}>
              <div className="row">
                <Button onPress={() => takeStatus(call('shell.testNotification', {}))}>{t('settings.test')}</Button>
                {notification?.failure && (
                  <Alert error>{t('settings.notificationFailed', { failure: say(notification.failure) })}</Alert>
                )}
                {notification && !notification.failure && (
                  <output>
                    {t('settings.notificationShown')} <Time at={notification.at} />
                  </output>
                )}
              </div>
            </Section>
            <SyncSettings />
            <PhoneSettings />
            <Section title={t('settings.running')} hint={t('settings.runningHint')}>
              <label className="row">
                <input
                  type="checkbox"
                  checked={status.startAtLogin}
                  onChange={({ target }) => takeStatus(call('shell.setStartAtLogin', { enabled: target.checked }))}
                />
                {t('settings.startAtLogin')}
              </label>
            </Section>
            <Section title={t('settings.capture')} hint={t('settings.captureHint')}>
              <SelectField
                label={t('settings.shortcut')}
                value={settings.captureShortcut}
                options={shortcuts.map((keys) => [keys, keys ? keysInWords(keys) : t('settings.noShortcut')])}
                onChange={(captureShortcut) => orReport(changeSettings({ captureShortcut }))}
              />
              {status.shortcut === 'taken' && <Alert error>{t('settings.shortcutTaken')}</Alert>}
              {status.shortcut === 'unconfirmed' && (
                <>
                  <p className="muted">{t('settings.shortcutUnconfirmed')}</p>
                  <p className="code user-text">{status.captureCommand}</p>
                </>
              )}
            </Section>
            <h2 className="settings-part">{t('settings.parts.general')}</h2>
            <Section
              title={t('settings.zone')}
              hint={
                zone.source === 'system' ? t('settings.zoneFromSystem', { zone: zone.name }) : t('settings.zoneUnknown')
              }
            >
              {zone.source !== 'system' && (
                <SelectField
                  label={t('settings.zoneQuestion')}
                  value={zone.source === 'user' ? zone.name : ''}
                  options={[...(zone.source === 'user' ? [] : [['', ''] as const]), ...zoneOptions(zone.name)]}
                  onChange={(zoneIfUnknown) => orReport(changeSettings({ zoneIfUnknown }))}
                />
              )}
            </Section>
            <Section title={t('settings.language')} hint={t('settings.languageHint')}>
              <SelectField
                label={t('settings.language')}
                value={settings.language}
                options={[
                  ['system', t('settings.systemLanguage')],
                  ['en', 'English'],
                  ['zh', '简体中文'],
                ]}
                onChange={(language) => orReport(changeSettings({ language }))}
              />
              {!ON_MAC && (
                <label className="row">
                  <input
                    type="checkbox"
                    checked={settings.spellCheck}
                    onChange={({ target }) => orReport(changeSettings({ spellCheck: target.checked }))}
                  />
                  {t('settings.spellCheck')}
                </label>
              )}
            </Section>
            <BackupSettings />
            <Section title={t('settings.calendars')} hint={t('settings.calendarsHint')}>
              <div className="row">
                <Button onPress={importCalendar}>{t('settings.importCalendar')}</Button>
                <Button onPress={exportCalendar}>{t('settings.exportCalendar')}</Button>
              </div>
            </Section>
            <Section title={t('about.heading')} hint={t('about.hint')}>
              <Button onPress={showAbout}>{t('commands.about')}</Button>
            </Section>
            <h2 className="settings-part">{t('settings.parts.agents')}</h2>
            <ConnectSettings />
            <SourceSettings />
            <AgentSettings />
            <ModelSettings />
            <ToolSettings />
            <Section title={t('about.command.heading')} hint={t('about.command.hint')}>
              <Button onPress={installCommand}>{t('commands.installCommand')}</Button>
            </Section>
          </HeadingTag>
        </div>
      </div>
    </Page>
  );
}
