import { t } from 'i18next';
import type { ReactNode } from 'react';
import { locale } from '../../i18n.ts';
import { useHasModel, useModels } from '../../stores/models.ts';
import { Field } from '../../ui/Field.tsx';

/** Says which tools the run will have, since a prompt such as "today's news" is useless without the right one. */
export function PromptField({ value, onChange }: { value: string; onChange(value: string): void }): ReactNode {
  const servers = useModels((state) => state.toolServers);
  const hasModel = useHasModel();
  const names = new Intl.ListFormat(locale).format(servers.map(({ name }) => name));
  const tools = servers.length > 0 ? t('form.tools', { names }) : t('form.noTools');
  return (
    <div className="prompt-field">
      <Field
        autoFocus
        multiline
        label={t('form.prompt')}
        placeholder={t('form.promptExample')}
        hint={hasModel ? `${tools} ${t('form.askHint')}` : t('form.askWithoutModel')}
        value={value}
        onChange={onChange}
      />
    </div>
  );
}
