import type { ReactNode } from 'react';
import { t } from '../../../shared/locales/window/index.ts';
import { locale } from '../../i18n.ts';
import { useHasModel, useModels } from '../../stores/models.ts';
import { Field } from '../../ui/Field.tsx';

/** Says which tools the run will have, since a prompt such as "today's news" is useless without the right one. */
export function PromptField({
  value,
  agent,
  onChange,
}: {
  value: string;
  agent: string | undefined;
  onChange(value: string): void;
}): ReactNode {
  const servers = useModels((state) => state.toolServers);
  const hasModel = useHasModel();
  const names = new Intl.ListFormat(locale).format(servers.map(({ name }) => name));
  const tools = agent
    ? `${t('agents.promptHint', { name: agent })} ${t('agents.putsBack', { name: agent })}`
    : servers.length > 0
      ? t('form.tools', { names })
      : t('form.noTools');
  return (
    <div className="prompt-field">
      <Field
        autoFocus
        multiline
        label={agent ? t('agents.prompt', { name: agent }) : t('form.prompt')}
        placeholder={t(agent ? 'agents.promptExample' : 'form.promptExample')}
        hint={agent || hasModel ? `${tools} ${t('form.askHint')}` : t('form.askWithoutModel')}
        value={value}
        onChange={onChange}
      />
    </div>
  );
}
