import { type ReactNode, useState } from 'react';
import { parseArgsStringToArgv } from 'string-argv';
import {
  AGENT_KINDS,
  AGENT_PRESETS,
  type AgentKind,
  commandLine,
  type ListedAgent,
} from '../../../shared/agent/outside-agents.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import { call } from '../../api.ts';
import { useModels } from '../../stores/models.ts';
import { useSessions } from '../../stores/sessions.ts';
import { Field, SelectField } from '../../ui/Field.tsx';
import { FormModal } from '../../ui/Modal.tsx';

export function AgentDialog({ editing }: { editing: ListedAgent | undefined }): ReactNode {
  const agents = useModels((state) => state.agents);
  const stored = (of: AgentKind): ListedAgent | undefined => agents.find((agent) => agent.kind === of);
  const [kind, setKind] = useState(() => {
    const inUse = new Set([...useSessions.getState().byId.values()].map(({ source }) => source?.kind));
    const unset = AGENT_KINDS.filter((some) => !stored(some));
    return editing?.kind ?? unset.find((some) => inUse.has(some)) ?? unset[0] ?? AGENT_KINDS[0];
  });
  const [typed, setTyped] = useState<Partial<Record<AgentKind, string>>>({});
  const preset = AGENT_PRESETS[kind];
  const usual = stored(kind)?.command ?? preset?.command ?? [];
  const line = typed[kind] ?? commandLine(usual);
  const isPreset = preset !== undefined && line.trim() === commandLine(preset.command);

  const save = async (): Promise<void> => {
    const isUntouched = line === commandLine(usual);
    if (isUntouched && stored(kind) && !stored(kind)?.unconfirmed) return;
    const command = isUntouched ? usual : parseArgsStringToArgv(line);
    if (!(await call('shell.setAgent', { kind, command: command.length > 0 ? command : undefined })))
      throw new Error(t('agents.notSet'));
  };
  return (
    <FormModal
      title={editing ? t('common.editNamed', { name: SOURCE_NAMES[kind] }) : t('agents.setUp')}
      action={t('common.save')}
      onSubmit={save}
    >
      {!editing && (
        <SelectField
          label={t('agents.agent')}
          value={kind}
          options={AGENT_KINDS.map((some) => [some, SOURCE_NAMES[some]])}
          onChange={setKind}
        />
      )}
      <Field
        autoFocus
        label={t('agents.command')}
        placeholder={preset && commandLine(preset.command)}
        hint={
          isPreset
            ? t('agents.presetHint', { package: preset.npmPackage })
            : `${t('agents.commandHint')} ${t('agents.ownCommand')}`
        }
        value={line}
        onChange={(text) => setTyped({ ...typed, [kind]: text })}
      />
    </FormModal>
  );
}
