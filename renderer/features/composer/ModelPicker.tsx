import { type ReactNode, useEffect } from 'react';
import { connectionName } from '../../../shared/agent/models.ts';
import { t } from '../../../shared/locales/window/index.ts';
import { SOURCE_NAMES } from '../../../shared/sources.ts';
import {
  agentOf,
  listMissingModels,
  pickModel,
  refreshModelLists,
  useModelChoice,
  useModels,
} from '../../stores/models.ts';
import { findSession } from '../../stores/sessions.ts';
import { orReport } from '../../stores/toasts.ts';

export function ModelPicker({ sessionId }: { sessionId: string }): ReactNode {
  const connections = useModels((state) => state.connections);
  const choice = useModelChoice(sessionId);
  const agent = useModels((state) => agentOf(state, findSession(sessionId)));

  useEffect(() => listMissingModels(connections), [connections]);
  const asValue = (connectionId: string, model: string): string => JSON.stringify({ connectionId, model });
  return (
    <select
      className="model-picker one-line"
      aria-label={t('composer.model')}
      value={choice ? asValue(choice.connectionId, choice.model) : 'null'}
      onFocus={refreshModelLists}
      onChange={({ target }) => orReport(pickModel(sessionId, JSON.parse(target.value)))}
    >
      <option value="null">
        {agent ? SOURCE_NAMES[agent] : t('composer.usualModel', { model: connections[0]?.model ?? '' })}
      </option>
      {connections.map((connection) => {
        const chosen = choice?.connectionId === connection.id ? [choice.model] : [];
        const models = new Set([connection.model, ...chosen, ...connection.models.map(({ id }) => id)]);
        return (
          <optgroup key={connection.id} label={connectionName(connection)}>
            {[...models].map((model) => (
              <option key={model} value={asValue(connection.id, model)}>
                {model}
              </option>
            ))}
          </optgroup>
        );
      })}
    </select>
  );
}
